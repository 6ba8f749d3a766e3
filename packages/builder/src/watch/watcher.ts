import { FolderEvents } from './folder-events.ts'
import type { Input } from './inputs.ts'
import { Watch, type WatchOptions } from './watch.ts'

const POLL_MS = 250
/** Bounds the idle cost in a large tree, where a round then takes several turns. */
const INPUTS_PER_TURN = 250

type Polled = Pick<Watch<unknown>, 'inputs' | 'schedule' | 'close'>

/**
 * Keeps values that were read from the disk up to date. The system's events make that quick, and
 * polling makes it certain: no event comes when a link or a folder higher up the path is replaced,
 * nor from the shared disks of WSL and Docker.
 */
export class Watcher {
  readonly #events = new FolderEvents()
  readonly #watches = new Set<Polled>()
  readonly #timer = setTimeout(() => this.#poll(), POLL_MS)
  #round = this.#everyInput()

  /** With `keepAlive`, the process does not end until `close`. */
  constructor({ keepAlive = false }: { keepAlive?: boolean } = {}) {
    if (!keepAlive) this.#timer.unref()
  }

  /** Reads the first value before it returns. */
  watch<Value>(options: WatchOptions<Value>): Watch<Value> {
    const watch: Watch<Value> = new Watch(options, this.#events, () => this.#watches.delete(watch))
    this.#watches.add(watch)
    return watch
  }

  close(): void {
    clearTimeout(this.#timer)
    for (const watch of this.#watches) watch.close()
  }

  #poll(): void {
    for (let count = 0; count < INPUTS_PER_TURN; count++) {
      const { done, value } = this.#round.next()
      if (done) {
        this.#round = this.#everyInput()
        break
      }
      if (value.input.hasChanged()) value.watch.schedule()
    }
    this.#timer.refresh()
  }

  *#everyInput(): Generator<{ watch: Polled; input: Input }, void> {
    for (const watch of this.#watches) {
      for (let index = 0; index < watch.inputs.length; index++) {
        yield { watch, input: watch.inputs[index] }
      }
    }
  }
}
