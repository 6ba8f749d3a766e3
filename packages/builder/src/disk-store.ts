import type { Entry, Store } from './cache.ts'
import { cacheKey, DiskCache } from './disk-cache.ts'

const WRITE_DELAY = 250
const MAX_PENDING = 256

const unwritten = new Set<DiskStore>()

function flushAll(): void {
  for (const store of unwritten) store.flush()
}

/** Writes to the disk cache when idle, so that no build waits for it. */
export class DiskStore implements Store {
  readonly #disk: DiskCache
  readonly #pending = new Map<string, Entry>()
  #timer?: NodeJS.Timeout

  constructor(folder: string) {
    this.#disk = new DiskCache(folder)
  }

  read(inputs: string[]): object | undefined {
    return this.#disk.read(cacheKey(...inputs))
  }

  write(slot: string, entry: Entry): void {
    // A long run over many programs is never idle.
    if (this.#pending.size >= MAX_PENDING) this.flush()
    this.#pending.set(slot, entry)
    if (unwritten.size === 0) process.on('exit', flushAll)
    unwritten.add(this)
    this.#timer = this.#timer?.refresh() ?? setTimeout(() => this.flush(), WRITE_DELAY).unref()
  }

  flush(): void {
    if (!unwritten.delete(this)) return
    if (unwritten.size === 0) process.off('exit', flushAll)
    const entries = [...this.#pending.values()]
    this.#pending.clear()
    this.#disk.write(entries.map(({ inputs, value }) => [cacheKey(...inputs), value]))
  }
}
