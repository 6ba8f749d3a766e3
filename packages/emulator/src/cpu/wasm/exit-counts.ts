import { EXIT_COUNTS, MAX_COUNTED_EXITS } from './layout.ts'
import type { Exit } from './region.ts'

/** How often compiled code left by each exit. One count tells of all the instructions on its path. */
export class ExitCounts {
  readonly #counts: BigUint64Array
  #exits: Exit[] = []

  constructor(
    memory: ArrayBuffer,
    readonly addPath: (exit: Exit, times: number) => void,
  ) {
    this.#counts = new BigUint64Array(memory, EXIT_COUNTS, MAX_COUNTED_EXITS)
  }

  get room(): number {
    return MAX_COUNTED_EXITS - this.#exits.length
  }

  /** Gives the address of a new counter. */
  add(exit: Exit): number {
    return EXIT_COUNTS + (this.#exits.push(exit) - 1) * 8
  }

  /** Hands on what has been counted since the last time. */
  settle(): void {
    const counts = this.#counts
    this.#exits.forEach((exit, index) => {
      if (counts[index] !== 0n) this.addPath(exit, Number(counts[index]))
    })
    counts.fill(0n, 0, this.#exits.length)
  }

  clear(): void {
    this.settle()
    this.#exits = []
  }
}
