/** What `run()` and `call()` allow when not told: 40 seconds at the clock rate of a game. */
export const DEFAULT_CYCLES = 1_000_000_000
