import { KBD, type Program } from '@nandpack/core'
import type { Snapshot } from '@nandpack/emulator'
import type { Processor } from '../run/processor.ts'
import type { Reload } from '../types/run.ts'
import { swapLive } from './live-swap.ts'

/** Swaps programs in live, and keeps the state from before the last swap in case its code faults. */
export class Swapper {
  readonly #machine: Processor
  #kept: { program: Program; state: Snapshot; isAtStop: boolean } | undefined

  constructor(machine: Processor) {
    this.#machine = machine
  }

  /** Whether the machine has faulted, and the next swap will start from the state before the last. */
  get canRecover(): boolean {
    return this.#kept !== undefined && this.#machine.fault !== undefined
  }

  forget(): void {
    this.#kept = undefined
  }

  /** Where it says `restarted`, the restart is the caller's to do. */
  swap(next: Program, isAtStop: boolean): Reload {
    const machine = this.#machine
    const { cpu } = machine
    const earlier = this.canRecover ? this.#kept : undefined
    if (earlier) {
      const key = cpu.ram[KBD]
      machine.load(earlier.program, { keepRam: true })
      cpu.restore(earlier.state)
      cpu.ram[KBD] = key
    }
    const kept = earlier ?? { program: machine.program, state: cpu.snapshot(), isAtStop }
    const reason = swapLive(machine, next, kept.isAtStop)
    this.#kept = reason === undefined ? kept : undefined
    if (reason !== undefined) return { kind: 'restarted', reason }
    return earlier ? { kind: 'swapped', recovered: true } : { kind: 'swapped' }
  }
}
