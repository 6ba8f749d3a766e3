import { type FSWatcher, watch } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { realPathOf, statOf } from '../paths.ts'

/** `name` is missing where the system does not say. `isRename` also covers adding and removing. */
export type Listener = (name: string | undefined, isRename: boolean) => void

interface Folder {
  identity?: string
  /** Missing where a folder above serves this one, or the system refused. */
  handle?: FSWatcher
  listeners: Set<Listener>
}

/** Tells a folder from another that has taken its path. Undefined where there is none. */
export function identityOf(folder: string): string | undefined {
  const stats = statOf(folder)
  return stats && `${stats.dev} ${stats.ino} ${stats.birthtimeMs}`
}

/** The system's events for the entries directly in folders, undelayed. Some never come. */
export class FolderEvents {
  /** By real path. */
  readonly #folders = new Map<string, Folder>()
  /** Windows cannot rename a folder that has an open one below it, so only the top one is opened. */
  readonly #isRecursive = process.platform === 'win32'

  /** Returns the function that stops listening. */
  listen(path: string, listener: Listener): () => void {
    const real = realPathOf(path)
    const folder = this.#folders.get(real) ?? { listeners: new Set() }
    this.#folders.set(real, folder)
    folder.listeners.add(listener)
    const identity = identityOf(real)
    if (identity !== folder.identity || !folder.handle) {
      folder.identity = identity
      this.#open(real, folder)
    }
    return () => {
      if (!folder.listeners.delete(listener) || folder.listeners.size > 0) return
      folder.handle?.close()
      this.#folders.delete(real)
    }
  }

  #open(path: string, folder: Folder): void {
    folder.handle?.close()
    folder.handle = undefined
    if (!folder.identity || (this.#isRecursive && this.#isBelowOpenFolder(path))) return
    try {
      const options = { persistent: false, recursive: this.#isRecursive }
      folder.handle = watch(path, options, (event, name) => this.#tell(path, event, name))
      folder.handle.on('error', () => {
        folder.identity = undefined
      })
    } catch {
      // It has just gone, or the system has no watches left. Polling still finds its changes.
    }
  }

  #isBelowOpenFolder(path: string): boolean {
    const parent = dirname(path)
    if (parent === path) return false
    return this.#folders.get(parent)?.handle !== undefined || this.#isBelowOpenFolder(parent)
  }

  #tell(opened: string, event: string, name: string | null): void {
    const folder = this.#folders.get(name ? dirname(join(opened, name)) : opened)
    for (const listener of folder?.listeners ?? []) {
      listener(name ? basename(name) : undefined, event === 'rename')
    }
  }
}
