export type Tier = 'auto' | 'interpreter' | 'webassembly'

/** When to compile, and what. None of it can change a result. */
export interface Tuning {
  /** Shorter runs are interpreted, since compiled code must copy RAM in and out. */
  minBudget: number
  /** Cycles to interpret before compiling, given the last compilation's size and patience. */
  patience(size: number, last: number): number
  /** Code that was reached less often stays with the interpreter. */
  minArrivals: number
  /** A path that runs this often in a sample is worth its own copy of code that it shares. */
  hotFlow: number
  /**
   * The most Hack instructions in one WebAssembly function. One is fastest, but V8's memory grows
   * with the square of its size, and in Node 24 a very large one ends the process.
   */
  partSize: number
}

/** No compiled path is longer. The end of a run is interpreted, so this bounds that too. */
export const MAX_PATH = 500

/** The cycles to which `History.heat` is scaled. */
export const SAMPLE_LENGTH = 3_000_000

/** Leaving compiled code and coming back takes about as long as interpreting this many cycles. */
export const MISS_COST = 40

export const TUNINGS: Record<Tier, Tuning> = {
  auto: {
    minBudget: 5000,
    // About as long as compiling takes. The first time, the compiler itself is still cold.
    patience: (size, last) => (last === 0 ? 16e6 : 5e6 + 400 * size),
    minArrivals: 16,
    hotFlow: 400,
    partSize: 24_000,
  },
  interpreter: {
    minBudget: Infinity,
    patience: () => Infinity,
    minArrivals: 0,
    hotFlow: 0,
    partSize: 0,
  },
  webassembly: {
    minBudget: 0,
    patience: (_, last) => Math.max(40, last * 3),
    minArrivals: 1,
    hotFlow: 20_000,
    // Small, so that even a test's ROM goes from one function to another.
    partSize: 150,
  },
}
