import { type Profiler, SHARED } from '../profiler.ts'
import type { ExitCounts } from './exit-counts.ts'
import { type Layout, MAX_ARRIVALS, REGISTERS, Register } from './layout.ts'
import type { Exit } from './region.ts'

/** Passes what instrumented code has counted and logged to a profiler. */
export class ProfileLog {
  /** Those of compiled code, once there is any. */
  exitCounts: ExitCounts | undefined
  readonly #registers: Int32Array
  readonly #arrivals: Int32Array
  readonly #counts: BigUint64Array
  /** Whose counts are in memory. Adding them up is slow, so they wait until it asks. */
  #profiler: Profiler

  constructor(memory: ArrayBuffer, layout: Layout, profiler: Profiler) {
    const { owners } = profiler
    this.#registers = new Int32Array(memory, REGISTERS)
    this.#arrivals = new Int32Array(memory, layout.log, MAX_ARRIVALS * 2)
    this.#counts = new BigUint64Array(memory, layout.counts, owners.length)
    this.#profiler = profiler
    const places = new Int32Array(memory, layout.places)
    for (let address = 0; address < owners.length; address++) {
      places[address] = owners[address] === SHARED ? -2 : profiler.arrivalAt(address)
    }
  }

  suits(profiler: Profiler): boolean {
    return profiler === this.#profiler || profiler.hasFunctionsOf(this.#profiler)
  }

  attach(profiler: Profiler): void {
    if (profiler !== this.#profiler) this.#settle()
    this.#profiler = profiler
    profiler.expect(this.#settle)
  }

  begin(): void {
    this.#registers[Register.place] = this.#profiler.place
    this.#registers[Register.logged] = 0
  }

  /** `end` is the cycle at which the fuel would have run out. */
  deliver(end: number): void {
    this.#profiler.calls.follow(this.#arrivals, this.#registers[Register.logged] >> 2, end)
    this.#profiler.place = this.#registers[Register.place]
  }

  addPath({ spans }: Exit, times: number): void {
    for (let span = spans; span; span = span.before) {
      this.#profiler.count(span.start, span.end, times)
    }
  }

  readonly #settle = (): void => {
    this.exitCounts?.settle()
    this.#counts.forEach((count, address) => {
      if (count !== 0n) this.#profiler.count(address, address + 1, Number(count))
    })
    this.#counts.fill(0n)
  }
}
