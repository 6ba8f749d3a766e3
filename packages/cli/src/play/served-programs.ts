import { createHash } from 'node:crypto'
import { dirname, relative, sep } from 'node:path'
import {
  isCodeFile,
  isFolder,
  pathsOfPrograms,
  readSources,
  type Watch,
  Watcher,
} from '@nandpack/builder'
import { isChipFile, type Options } from '@nandpack/core'
import { watchProgramList } from '../watch-programs.ts'
import { withoutOutputs } from './outputs.ts'
import { holdsChips, readChips, readServedFolder } from './served-folder.ts'

type Send = (event: 'list' | 'folder' | 'chips', json: string) => void

interface Follower {
  id: string
  /** Of the program's JSON, while the list has it. */
  watch?: Watch<string>
  /** Of the JSON of every chip in the tree. */
  chips?: Watch<string>
}

/** The programs at or below a path, and the pages that follow them. */
export class ServedPrograms {
  readonly #root: string
  readonly #options: Options
  /** By id. Only these can be asked for. */
  #paths = new Map<string, string>()
  #chipFolders: string[] = []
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
      follower.chips?.close()
      this.#followers.delete(send)
    }
  }

  watch(): void {
    const isWanted = (name: string): boolean => isCodeFile(name) || isChipFile(name)
    watchProgramList(this.#watcher, { roots: [this.#root], isWanted }, (found) => {
      this.#chipFolders = found.filter(holdsChips)
      const paths = found.flatMap((path) => {
        const programs = pathsOfPrograms(path)
        return this.#chipFolders.includes(path) ? [...new Set([path, ...programs])] : programs
      })
      this.#list(withoutOutputs(this.#root, paths))
    })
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
    this.#sendChips(send, follower)
    const path = this.#paths.get(follower.id)
    if (path === undefined) {
      follower.watch?.close()
      follower.watch = undefined
    } else if (!follower.watch) {
      const top = isFolder(this.#root) ? this.#root : dirname(this.#root)
      follower.watch = this.#watcher.watch({
        read: (inputs) => JSON.stringify(readServedFolder(top, path, this.#options, inputs)),
        onChange: (json) => send('folder', json),
      })
      send('folder', follower.watch.value)
    }
  }

  /** Any program can run on the tree's computer, so every page gets all the chips. */
  #sendChips(send: Send, follower: Follower): void {
    const folders = [...this.#paths].filter(([, path]) => this.#chipFolders.includes(path))
    follower.chips?.close()
    follower.chips = this.#watcher.watch({
      read: (inputs) =>
        JSON.stringify(
          Object.fromEntries(folders.map(([id, path]) => [id, readChips(path, inputs)])),
        ),
      onChange: (json) => send('chips', json),
    })
    send('chips', follower.chips.value)
  }
}
