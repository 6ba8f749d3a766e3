import { KBD, type Program, toWord } from '@nandpack/core'
import { CountingProcessor } from '../coverage/counting-processor.ts'
import type { Outcome } from '../run/processor.ts'
import { inRoutine } from '../stack/activations.ts'
import type { Frame } from '../types/run.ts'
import { History } from './history.ts'

const FIRST_WINDOW = 256
const WINDOW_GROWTH = 16

/** A processor that can go back. Going back restarts any profile. */
export class Recorder extends CountingProcessor {
  onRewind: ((cycle: number, keyBefore: number) => void) | undefined
  /** While the keyboard is watched, the key that the program last read. */
  keyLastRead: number | undefined
  readonly #history = new History()

  get earliestCycle(): number {
    return this.#history.earliestCycle ?? this.cpu.cycles
  }

  /** Stops at the first read of a new key, where the keyboard is watched. */
  override run(budget: number): Outcome {
    const { keyLastRead: previous, watched } = this
    const key = this.cpu.ram[KBD]
    if (previous === undefined || previous === key) return this.#record(budget)
    this.watched = [...watched, KBD]
    const outcome = this.#record(budget)
    this.watched = watched
    if (outcome.reason !== 'watchpoint' || outcome.address !== KBD) return outcome
    this.keyLastRead = key
    return { ...outcome, previous }
  }

  override runUnobserved(budget: number, stops?: number[]): Outcome {
    const { keyLastRead } = this
    this.keyLastRead = undefined
    const outcome = super.runUnobserved(budget, stops)
    this.keyLastRead = keyLastRead
    return outcome
  }

  setRegisters(registers: { a: number; d: number }): void {
    const { cpu } = this
    if (registers.a === cpu.a && registers.d === cpu.d) return
    Object.assign(cpu, registers)
    this.#history.record({ cycle: cpu.cycles, address: KBD, value: cpu.ram[KBD], registers })
  }

  #record(budget: number): Outcome {
    const end = this.cpu.cycles + budget
    for (;;) {
      const outcome = super.run(Math.min(end - this.cpu.cycles, this.#history.keepUp(this.cpu)))
      if (outcome.reason !== 'limit' || this.cpu.cycles >= end) return outcome
    }
  }

  override write(address: number, value: number): void {
    if (this.cpu.ram[address] === toWord(value)) return
    super.write(address, value)
    this.#history.record({ cycle: this.cpu.cycles, address, value: toWord(value) })
  }

  override copyFrom(ram: Int32Array, start: number, end: number): void {
    const own = this.cpu.ram
    if (this.#history.earliestCycle === undefined) super.copyFrom(ram, start, end)
    else for (let at = start; at < end; at++) if (own[at] !== ram[at]) this.write(at, ram[at])
  }

  override reset(): void {
    super.reset()
    this.#history.clear()
  }

  override load(program: Program, options?: { keepRam?: boolean }): void {
    super.load(program, options)
    this.#history.clear()
  }

  /** `cycle` is from `earliestCycle` to the present. */
  rewind(cycle: number): void {
    if (cycle === this.cpu.cycles) return
    const key = this.cpu.ram[KBD]
    this.#replaying(() => {
      this.#history.seek(this.cpu, cycle)
      this.cpu.restore(this.cpu.snapshot())
    })
    this.#history.truncate(cycle)
    this.fault = undefined
    this.onRewind?.(cycle, key)
  }

  /** The latest cycle before this one at which `pc` was one of `addresses`, if history has one. */
  lastVisit(addresses: Iterable<number>): number | undefined {
    const { cpu } = this
    const present = cpu.snapshot()
    let visit: number | undefined
    this.#replaying(() => {
      let end = present.cycles
      for (let size = FIRST_WINDOW; visit === undefined; size *= WINDOW_GROWTH) {
        if (end <= (this.#history.earliestCycle ?? end)) break
        const start = Math.max(this.earliestCycle, end - size)
        this.#history.seek(cpu, start)
        cpu.restore({ ...cpu.snapshot(), stopReported: false })
        cpu.setStops(addresses)
        this.#history.replay(cpu, end - 1, () => {
          visit = cpu.cycles
        })
        end = start
      }
      cpu.restore(present)
    })
    return visit
  }

  /** A routine that faults on a damaged frame leaves no stack to read, but history has one. */
  protected override stackAtBadAddress(): Frame[] {
    const stack = this.callStack()
    const { cpu, program } = this
    if (stack.length > 0 || !inRoutine(program, cpu.pc)) return stack
    const present = cpu.snapshot()
    const earliest = Math.max(this.earliestCycle, present.cycles - FIRST_WINDOW)
    if (earliest === present.cycles) return stack
    return this.#replaying(() => {
      let outside: number | undefined
      this.#history.seek(cpu, earliest)
      for (let cycle = earliest; cycle < present.cycles; this.#history.replay(cpu, ++cycle)) {
        if (!inRoutine(program, cpu.pc)) outside = cycle
      }
      if (outside !== undefined) this.#history.seek(cpu, outside)
      const earlier = this.callStack()
      cpu.restore(present)
      return earlier
    })
  }

  #replaying<Result>(action: () => Result): Result {
    const { stops, watched } = this
    this.watched = []
    const result = this.losingProfile(action)
    this.watched = watched
    this.stops = stops
    return result
  }
}
