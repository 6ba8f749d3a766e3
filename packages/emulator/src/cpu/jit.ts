import type { DecodedRom } from './decoded-rom.ts'
import type { History } from './history.ts'
import { loadTier } from './load-tier.ts'
import type { Probes } from './machine.ts'
import { MISS_COST, SAMPLE_LENGTH, type Tuning } from './tuning.ts'
import type { CompiledCode } from './wasm/compiled-code.ts'

/** New code runs this long, so that the host sees it is hot and starts to optimize it. */
const TRIAL = 4_000_000
/** Cycles that compiled code runs while the host optimizes one instruction's worth. */
const OPTIMIZING_TIME = 100_000
/** Code that leaves less than this share to the interpreter beats new code that is not optimized. */
const GOOD_SHARE = 0.03
const MAX_PATIENCE = 500_000_000

/** Decides when to compile a ROM, and which compiled code runs. */
export class Jit {
  /** At most one for each kind of instrumentation. */
  #compiled: CompiledCode[] = []
  /** The code that the newest replaced, while it is still the faster. */
  #previous: { code: CompiledCode; until: number } | undefined
  /** Since the last compilation: all cycles, and interpreted ones with their like in misses. */
  #elapsed = 0
  #debt = 0
  #patience: number

  constructor(
    readonly rom: DecodedRom,
    readonly history: History,
    readonly tuning: Tuning,
  ) {
    this.#patience = tuning.patience(0, 0)
  }

  get isDue(): boolean {
    return this.#debt >= this.#patience
  }

  ran(cycles: number): void {
    this.#elapsed += cycles
  }

  interpreted(cycles: number): void {
    this.#debt += cycles
  }

  missed(): void {
    this.#debt += MISS_COST
  }

  codeFor(probes: Probes): CompiledCode | undefined {
    const previous = this.#previous
    if (previous && (this.#elapsed > previous.until || this.#debt > this.#patience / 2)) {
      this.#previous = undefined
      this.#debt = 0
    }
    const standIn = this.#elapsed > TRIAL ? this.#previous?.code : undefined
    const code = standIn?.suits(probes)
      ? standIn
      : this.#compiled.find((code) => code.suits(probes))
    code?.gates.attach(probes)
    code?.house(probes.inspector?.tags)
    return code
  }

  compile(probes: Probes): void {
    const tier = loadTier()
    if (!tier) {
      this.#patience += this.tuning.patience(0, 0)
      return
    }
    const old = this.#compiled.find((code) => code.suits(probes))
    const wasGood = this.#debt < this.#elapsed * GOOD_SHARE
    this.history.endSample(SAMPLE_LENGTH / this.#debt)
    const code = tier.compile(this.rom, this.history, probes, this.tuning)
    this.#debt = this.#elapsed = 0
    const patience = this.tuning.patience(code?.size ?? 0, this.#patience)
    // Some misses have no cure, such as a write to SP through a pointer that keeps changing.
    const wasInVain = !code || code.size === old?.size
    this.#patience = wasInVain
      ? Math.max(patience, Math.min(2 * this.#patience, MAX_PATIENCE))
      : patience
    if (!code) return

    old?.retire()
    this.#previous = old && wasGood ? { code: old, until: code.size * OPTIMIZING_TIME } : undefined
    this.#compiled = [code, ...this.#compiled.filter(({ kind }) => kind !== code.kind)]
  }
}
