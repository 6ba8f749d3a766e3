import { resolve } from 'node:path'
import type { Options } from '@nandpack/core'
import { Cache } from './cache.ts'
import { defaultCacheFolder } from './cache-folder.ts'
import { type Compiled, compileCached } from './compile-cached.ts'
import { DiskStore } from './disk-store.ts'
import { type ReadOptions, readSources, type Sources } from './sources.ts'

export interface BuilderOptions {
  /** By default the user's cache folder. With `false`, results are kept in memory only. */
  cacheDir?: string | false
}

export interface Build extends Sources, Compiled {}

/** Builds programs from disk. Keep one for as long as you can: it remembers what it has built. */
export class Builder {
  readonly #store?: DiskStore
  readonly #cache: Cache

  constructor({ cacheDir = defaultCacheFolder() }: BuilderOptions = {}) {
    if (cacheDir) this.#store = new DiskStore(resolve(cacheDir))
    this.#cache = new Cache(this.#store)
  }

  /** Builds a folder or a single file as it is now. Throws `CompileError`. */
  build(path: string, options: Options & ReadOptions = {}): Build {
    return this.compile(readSources(path, options), options)
  }

  /** The second half of `build`, for sources that have been read already. */
  compile(sources: Sources, options: Options = {}): Build {
    return { ...sources, ...compileCached(this.#cache, sources, options) }
  }

  /** Writes to the disk cache now. That also happens by itself when idle, and when Node exits. */
  flush(): void {
    this.#store?.flush()
  }
}
