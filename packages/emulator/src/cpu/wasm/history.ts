import { isAInstruction, jumpOf } from '@nandpack/core'
import type { Layout } from './layout.ts'
import type { Exit } from './region.ts'

/** The cycles to which `History.heat` is scaled. */
const SAMPLE_LENGTH = 3_000_000
const MAX_COUNT = 2 ** 31

/**
 * Guesses the A of a computed jump from an address that went before: the same as last time. An
 * entry holds that A in its low half, and then a byte each for how often it was right and wrong.
 */
class Predictor {
  constructor(readonly entries: Uint32Array) {}

  varies(clue: number): boolean {
    return this.entries[clue] >>> 24 > 2
  }

  guess(clue: number): number | undefined {
    const entry = this.entries[clue]
    return ((entry >> 16) & 0xff) > 4 * (entry >>> 24) ? entry & 0xffff : undefined
  }
}

/** What has been seen of a program's jumps and pointers. It steers the compiler, for speed alone. */
export class History {
  /** By address: arrivals after a jump instruction, taken or not, or from compiled code. */
  readonly arrivals: Uint32Array
  /** By jump instruction. */
  readonly taken: Uint32Array
  readonly passed: Uint32Array
  /** By address: one past the last computed jump that led there, or 0. */
  readonly computedFrom: Uint32Array
  /** By jump instruction: tells a routine's only caller. */
  readonly bySite: Predictor
  /** By the target of the computed jump before: tells the next step of threaded code. */
  readonly byLastTarget: Predictor
  /** By instruction: the zones of RAM that it has used. */
  readonly zones: Uint8Array
  /** By instruction: one past the only cell that it has used, 0 for none, or 0xffff for several. */
  readonly onlyCells: Uint16Array
  /** By a region's head: how often it was compiled again because its guards kept failing. */
  readonly repairs = new Map<number, number>()
  /** By address: the most arrivals that any one sample had, for a sample of standard length. */
  readonly heat: Float32Array
  readonly #sampled: Uint32Array
  readonly #rom: Uint16Array

  constructor(memory: ArrayBuffer, layout: Layout, rom: Uint16Array) {
    const table = (start: number): Uint32Array => new Uint32Array(memory, start, rom.length)
    this.arrivals = table(layout.arrivals)
    this.taken = table(layout.taken)
    this.passed = table(layout.passed)
    this.computedFrom = table(layout.computedFrom)
    this.bySite = new Predictor(table(layout.bySite))
    this.byLastTarget = new Predictor(table(layout.byLastTarget))
    this.zones = new Uint8Array(memory, layout.zones, rom.length)
    this.onlyCells = new Uint16Array(memory, layout.onlyCells, rom.length)
    this.heat = new Float32Array(rom.length)
    this.#sampled = new Uint32Array(rom.length)
    this.#rom = rom
  }

  /** Counts a compiled path as the interpreter would have, had it run that so many times. */
  addPath({ spans, to }: Exit, times: number): void {
    const add = (counts: Uint32Array, address: number): void => {
      counts[address] = Math.min(counts[address] + times, MAX_COUNT)
    }
    let next = to.kind === 'computed' ? -1 : to.address
    for (let span = spans; span; span = span.before) {
      const { start, end } = span
      add(this.arrivals, start)
      for (let site = start; site < end; site++) {
        const word = this.#rom[site]
        if (isAInstruction(word) || jumpOf(word) === 0) continue
        add(site + 1 === end && next !== end ? this.taken : this.passed, site)
        if (site + 1 < end) add(this.arrivals, site + 1)
      }
      next = start
    }
  }

  /** Carefully planned code is counted no more, so it keeps the heat that it had before. */
  endSample(cycles: number): void {
    const { arrivals, heat } = this
    const weight = SAMPLE_LENGTH / cycles
    for (let address = 0; address < heat.length; address++) {
      heat[address] = Math.max(heat[address], (arrivals[address] - this.#sampled[address]) * weight)
    }
    this.#sampled.set(arrivals)
  }
}
