import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, relative, sep } from 'node:path'
import { decodeText, statOf } from '@nandpack/builder'
import type { Files } from '@nandpack/check'
import { onExit } from 'signal-exit'
import type { CopyPlan } from './copy-plan.ts'
import { entriesOf, SCRATCH_PREFIX } from './tool-folders.ts'

/**
 * A throwaway copy of the folder in which a command was given, so that its relative paths work and
 * what it writes stays here.
 */
export class Scratch {
  /** The stand-in for the working folder. */
  readonly cwd: string
  /** An empty folder whose path, unlike the user's, has no blank or dot to confuse a tool. */
  readonly inputs: string
  readonly #root = realpathSync.native(mkdtempSync(join(tmpdir(), SCRATCH_PREFIX)))
  /** Last, so that the tool has been ended first. */
  readonly #forget = onExit(() => this.#delete(), { alwaysLast: true })
  readonly plan: CopyPlan
  /** The files that we put here, with when each was last modified. */
  readonly #ours = new Map<string, number | undefined>()

  constructor(plan: CopyPlan, folder: string) {
    this.plan = plan
    this.cwd = this.#standIn(folder)
    this.inputs = join(this.#root, 'in')
    mkdirSync(this.inputs)
    for (const path of plan.folders) mkdirSync(this.#standIn(path), { recursive: true })
    for (const path of plan.files) this.#copy(path)
    for (const path of plan.linked) {
      // Where one such folder lies in another, its link would be made among the user's files.
      if (plan.folders.has(dirname(path))) symlinkSync(path, this.#standIn(path), 'junction')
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
      .replaceAll(join(this.#standIn(this.plan.top), sep), () => join(this.plan.top, sep))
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
    return join(this.#root, 'copy', relative(this.plan.top, path))
  }

  #copy(path: string): void {
    const standIn = this.#standIn(path)
    try {
      const stats = statSync(path)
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
