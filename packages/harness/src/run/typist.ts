import { CLOCK_RATE, KBD } from '@nandpack/core'
import type { Outcome, Processor } from './processor.ts'

const NO_KEY = 0
/** How long a key stays down once seen. Programs often read it again to learn which it is. */
const HOLD_CYCLES = 10_000

/** A key stays as it is for `cycles`, or with `untilRead` until the program reads it, if sooner. */
interface Phase {
  key: number
  cycles: number
  untilRead: boolean
}

const awaitRead = (key: number, cycles = Number.POSITIVE_INFINITY): Phase => {
  return { key, cycles, untilRead: true }
}
const hold = (key: number, cycles: number): Phase => ({ key, cycles, untilRead: false })

/** Presses queued keys at the program's own pace, so that none is lost while it is busy. */
export class Typist {
  #phases: Phase[] = []
  #next = 0

  get busy(): boolean {
    return this.#next < this.#phases.length
  }

  add(keys: number[], cyclesPerKey?: number): void {
    const phases = this.#phases.slice(this.#next)
    for (const key of keys) {
      if (cyclesPerKey !== undefined) {
        phases.push(hold(key, cyclesPerKey), hold(NO_KEY, cyclesPerKey))
      } else {
        phases.push(awaitRead(NO_KEY), awaitRead(key), hold(key, HOLD_CYCLES))
        phases.push(awaitRead(NO_KEY, CLOCK_RATE))
      }
    }
    // Lets the program act on the last key. It may never look at the keyboard again.
    if (cyclesPerKey === undefined && keys.length > 0) phases.push(awaitRead(NO_KEY, CLOCK_RATE))
    this.#phases = phases
    this.#next = 0
  }

  clear(): void {
    this.#phases = []
    this.#next = 0
  }

  /** Runs until the keys are used up, the budget is spent, or the machine stops. */
  run(processor: Processor, budget: number): Outcome {
    const { cpu, watched } = processor
    const end = cpu.cycles + budget
    while (this.busy && cpu.cycles < end) {
      const phase = this.#phases[this.#next]
      const start = cpu.cycles
      processor.write(KBD, phase.key)
      if (phase.untilRead) processor.watched = [...watched, KBD]
      const outcome = processor.run(Math.min(phase.cycles, end - start))
      processor.watched = watched
      phase.cycles -= cpu.cycles - start
      const wasRead = outcome.reason === 'watchpoint' && outcome.address === KBD
      if (wasRead || phase.cycles === 0) this.#next++
      // A debugger that watches the keyboard reports the key that the program saw before.
      if (wasRead ? outcome.previous !== phase.key : outcome.reason !== 'limit') return outcome
    }
    return { reason: 'limit' }
  }
}
