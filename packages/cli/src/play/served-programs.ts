import { createHash } from 'node:crypto'
import { basename, dirname, relative, sep } from 'node:path'
import {
  type Inputs,
  isCodeFile,
  isFolder,
  noteProgram,
  osFolderOf,
  pathsOfPrograms,
  readSources,
  type Watch,
  Watcher,
} from '@nandpack/builder'
import { isProgramFile } from '@nandpack/compiler'
import { CompileError, diagnoseFile, type Options, resolveOptions } from '@nandpack/core'
import { attempt } from '../diagnostics.ts'
import { linkNotServed } from '../problems.ts'
import { watchProgramList } from '../watch-programs.ts'

type Send = (event: 'list' | 'folder', json: string) => void

interface Follower {
  id: string
  /** Of the program's JSON, while the list has it. */
  watch?: Watch<string>
}

/** A link named `Main.vm` must not make some other kind of file public. */
function refuseOtherFiles(path: string): void {
  if (isProgramFile(basename(path))) return
  throw new CompileError([diagnoseFile(linkNotServed(), 'folder')])
}

/** The programs at or below a path, and the pages that follow them. */
export class ServedPrograms {
  readonly #root: string
  readonly #options: Options
  /** By id. Only these can be asked for. */
  #paths = new Map<string, string>()
  readonly #followers = new Map<Send, Follower>()
  readonly #watcher = new Watcher()

  constructor(root: string, options: Options) {
    this.#root = root
    this.#options = options
    // A file that is no program is refused before we listen.
    if (!isFolder(root)) readSources(root)
  }

  get ids(): string[] {
    return [...this.#paths.keys()]
  }

  /** Sends the list and one program's files, now and whenever they change. */
  follow(id: string, send: Send): () => void {
    const follower: Follower = { id }
    this.#followers.set(send, follower)
    this.#sendList(send, follower)
    return () => {
      follower.watch?.close()
      this.#followers.delete(send)
    }
  }

  watch(): void {
    watchProgramList(this.#watcher, { roots: [this.#root], isWanted: isCodeFile }, (found) =>
      this.#list(found.flatMap(pathsOfPrograms)),
    )
  }

  #list(paths: string[]): void {
    // Drafts are kept by id. The hash tells trees apart without telling the page where they are.
    const origin = `disk-${createHash('sha256').update(this.#root).digest('hex').slice(0, 8)}`
    const idOf = (path: string): string =>
      `${origin}:${relative(dirname(this.#root), path).replaceAll(sep, '/')}`
    const before = JSON.stringify(this.ids)
    this.#paths = new Map(paths.map((path) => [idOf(path), path]))
    if (JSON.stringify(this.ids) === before) return
    for (const [send, follower] of this.#followers) this.#sendList(send, follower)
  }

  /** The follower's own program may have come or gone with it. */
  #sendList(send: Send, follower: Follower): void {
    send('list', JSON.stringify(this.ids))
    const path = this.#paths.get(follower.id)
    if (path === undefined) {
      follower.watch?.close()
      follower.watch = undefined
    } else if (!follower.watch) {
      follower.watch = this.#watcher.watch({
        read: (inputs) => JSON.stringify(this.#read(path, inputs)),
        onChange: (json) => send('folder', json),
      })
      send('folder', follower.watch.value)
    }
  }

  /** In the shape of the page's `Folder`. */
  #read(path: string, inputs: Inputs): object {
    const { os } = this.#options
    // `os` stays unset where it was, since a folder such as MathTest then tests the user's class.
    const options = { ...resolveOptions(this.#options), os: osFolderOf(os) ? 'folder' : os }
    const noteFile = noteProgram(inputs, path, os)
    const beforeRead = (file: string): void => {
      noteFile(file)
      refuseOtherFiles(file)
    }
    const sources = attempt(() => readSources(path, { os, beforeRead }))
    if (sources instanceof CompileError) {
      const diagnostics = sources.diagnostics.map((found) => ({
        ...found,
        file: basename(found.file),
      }))
      return { files: {}, options, diagnostics }
    }
    return { files: sources.files, options, osFiles: sources.osFiles }
  }
}
