import {
  type Dirent,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, relative, sep } from 'node:path'
import { decodeText, statOf } from '@nandpack/builder'
import type { Files } from '@nandpack/check'
import { onExit } from 'signal-exit'
import { isWithin } from '../programs.ts'
import { entriesOf, listNearest, pathsNamedIn, SCRATCH_PREFIX } from './tool-folders.ts'

/** Folders and files past these limits are linked, so that a large tree costs no more time. */
const MOST_COPIED_ENTRIES = 300
const LARGEST_COPY = 4 * 2 ** 20
const MOST_COPIED_BYTES = 32 * 2 ** 20
/** A tool may import from `../lib`, or have its `node_modules` further up. */
const LEVELS_ABOVE = 3

/**
 * A throwaway stand-in for the folder in which a command was given. What lies near is copied and
 * the rest is linked, so relative paths work, and what the tool writes stays here.
 */
export class Scratch {
  /** The stand-in for the working folder. */
  readonly cwd: string
  /** An empty folder whose path, unlike the user's, has no blank or dot to confuse a tool. */
  readonly inputs: string
  readonly #root = realpathSync.native(mkdtempSync(join(tmpdir(), SCRATCH_PREFIX)))
  /** Last, so that the tool has been ended first. */
  readonly #forget = onExit(() => this.#delete(), { alwaysLast: true })
  /** The highest of the user's folders that has a stand-in. */
  readonly #top: string
  /** The files that we put here, with when each was last modified. */
  readonly #ours = new Map<string, number | undefined>()

  #bytesLeft = MOST_COPIED_BYTES

  constructor(command: string, folder: string) {
    const named = pathsNamedIn(command, folder).filter(({ isRelative }) => isRelative)
    const roots = [...named.map((one) => one.folder), folder]
    let top = join(folder, ...Array(LEVELS_ABOVE).fill('..'))
    while (!roots.every((root) => isWithin(top, root)) && top !== dirname(top)) top = dirname(top)
    this.#top = top
    this.cwd = this.#standIn(folder)
    this.inputs = join(this.#root, 'in')
    mkdirSync(this.inputs)

    const copied = listNearest(roots, MOST_COPIED_ENTRIES)
    const made = new Map(copied)
    for (let above of roots) {
      while (above !== top && above !== dirname(above)) {
        above = dirname(above)
        if (!made.has(above)) made.set(above, entriesOf(above).slice(0, MOST_COPIED_ENTRIES))
      }
    }
    for (const [real, entries] of made) {
      mkdirSync(this.#standIn(real), { recursive: true })
      for (const entry of entries) {
        const path = join(real, entry.name)
        if (!made.has(path)) this.#bring(path, entry, copied.has(real))
      }
    }
  }

  /** Writes the files in place of any in the folder that are `inTheWay`. Returns how to undo it. */
  put(folder: string, files: Files, inTheWay: (name: string) => boolean): () => void {
    const name = basename(folder)
    // Whatever else has this name may be a link to the user's own folder.
    if (!entriesOf(dirname(folder)).some((entry) => entry.name === name && entry.isDirectory())) {
      rmSync(folder, { force: true, recursive: true })
    }
    const isNew = mkdirSync(folder, { recursive: true }) !== undefined
    const clear = (): void => {
      for (const entry of entriesOf(folder)) {
        if (!entry.isDirectory() && inTheWay(entry.name)) rmSync(join(folder, entry.name))
      }
    }
    clear()
    for (const [file, text] of Object.entries(files)) {
      const path = join(folder, file)
      writeFileSync(path, text)
      this.#ours.set(path, statOf(path)?.mtimeMs)
    }
    return isNew ? (): void => rmSync(folder, { recursive: true, force: true }) : clear
  }

  bytesWritten(): number {
    let bytes = 0
    for (const path of this.#files()) if (!this.#ours.has(path)) bytes += statOf(path)?.size ?? 0
    return bytes
  }

  /** Removes the wanted files that the tool has written anywhere here. Returns them by name. */
  takeWritten(isWanted: (name: string) => boolean, largest: number): Files {
    const files: Files = {}
    for (const path of this.#files()) {
      const name = basename(path)
      const stats = isWanted(name) ? statOf(path) : undefined
      if (!stats || stats.mtimeMs === this.#ours.get(path)) continue
      if (stats.size <= largest) files[name] ||= decodeText(readFileSync(path))
      rmSync(path, { force: true })
      this.#ours.delete(path)
    }
    return files
  }

  /** A tool's error text, with the paths that the user knows in place of ours. */
  withRealPaths(text: string): string {
    return text
      .replaceAll(this.inputs + sep, '')
      .replaceAll(join(this.#standIn(this.#top), sep), () => join(this.#top, sep))
  }

  remove(): void {
    this.#forget()
    this.#delete()
  }

  #delete(): void {
    try {
      rmSync(this.#root, { recursive: true, force: true, maxRetries: 3 })
    } catch {
      // The tool has locked something in it. That is no reason to lose the verdicts.
    }
  }

  #standIn(path: string): string {
    return join(this.#root, 'copy', relative(this.#top, path))
  }

  #bring(path: string, entry: Dirent, mayCopy: boolean): void {
    const standIn = this.#standIn(path)
    const stats = statOf(path)
    try {
      if (stats?.isDirectory()) symlinkSync(path, standIn, 'junction')
      if (!stats?.isFile()) return
      const fits = stats.size <= Math.min(LARGEST_COPY, this.#bytesLeft)
      const wantsCopy = mayCopy && fits && entry.isFile()
      // Windows lets anyone link to a folder, as a junction, but only a few to a file.
      if (!wantsCopy && link(path, standIn)) return
      if (!mayCopy && !fits) return
      this.#bytesLeft -= stats.size
      // `copyFileSync` truncates the copy, and ext4 then writes it out, which makes removing it slow.
      writeFileSync(standIn, readFileSync(path), { flag: 'wx', mode: stats.mode })
      // `make` and its like go by these times.
      utimesSync(standIn, stats.atime, stats.mtime)
      this.#ours.set(standIn, statOf(standIn)?.mtimeMs)
    } catch {
      // What we may not read, the tool could not have read either.
    }
  }

  /** Links are not followed. */
  *#files(folder = this.#root): Generator<string> {
    for (const entry of entriesOf(folder)) {
      if (entry.isDirectory()) yield* this.#files(join(folder, entry.name))
      else if (entry.isFile()) yield join(folder, entry.name)
    }
  }
}

/** Whether a link to the file could be made. */
function link(path: string, standIn: string): boolean {
  try {
    symlinkSync(path, standIn)
    return existsSync(standIn)
  } catch {
    return false
  }
}
