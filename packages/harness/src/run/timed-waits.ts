import { CLOCK_RATE, functionAt, type Program, WAIT } from '@nandpack/core'
import type { Harness } from '../types/harness.ts'
import type { RunOptions, RunResult } from '../types/run.ts'

/** More than the course's longest wait. One that goes on beyond it is left to its own pace. */
const MOST_AT_ONCE = 50_000_000

/** The bundled `Sys.wait` keeps time by itself, and any other may not. */
export const hasOwnWait = ({ files, osFiles = {} }: Program): boolean =>
  [files, osFiles].some((folder) => 'Sys.vm' in folder || 'Sys.jack' in folder)

/**
 * Gives a program's own `Sys.wait` the time that its argument asks for. The course's is a loop tuned
 * to a far slower machine, and games that carry it would be over in a second. The machine stands
 * idle for what is left when the call returns, so neither its cycles nor its results change.
 */
export class TimedWaits {
  /** Ours, on the entry of `Sys.wait`. It is there only while the clock runs the machine. */
  breakpointId: number | undefined
  readonly #harness: Harness
  readonly #lastCycle: number
  #idleCycles = 0

  /** No wait takes the machine past `lastCycle`. */
  constructor(harness: Harness, lastCycle = Infinity) {
    this.#harness = harness
    this.#lastCycle = lastCycle
  }

  run({ cycles = 0 }: RunOptions = {}): RunResult {
    if (this.#idleCycles > 0) {
      this.#idleCycles -= cycles
      return { reason: 'limit', cycles: 0 }
    }
    const { debug } = this.#harness
    if (hasOwnWait(this.#harness.program))
      this.breakpointId ??= debug.addBreakpoint({ function: WAIT }).id
    const result = this.#harness.run({ cycles })
    if (!result.breakpoint || result.breakpoint.id !== this.breakpointId) return result
    const { pc } = this.#harness.registers
    const stopsHere = debug.breakpoints.filter(({ addresses }) => addresses.includes(pc))
    return stopsHere.length > 1 ? result : this.#wait()
  }

  /** Call it before the machine is stepped, reset or loaded. */
  release(): void {
    if (this.breakpointId !== undefined) this.#harness.debug.remove(this.breakpointId)
    this.breakpointId = undefined
    this.#idleCycles = 0
  }

  /** Runs the call off the clock, and then idles for as long as it should have taken. */
  #wait(): RunResult {
    const { debug, program, ram, registers } = this.#harness
    const cell = functionAt(program, registers.pc)?.frame?.duration
    const milliseconds = cell ? ram[cell] : (debug.callStack()[0].arguments.at(0)?.value ?? 0)
    this.release()
    const result = debug.stepOut({
      cycles: Math.min(MOST_AT_ONCE, this.#lastCycle - this.#harness.cycles),
    })
    const asked = result.unfinished ? 0 : (milliseconds * CLOCK_RATE) / 1000
    this.#idleCycles = Math.max(asked, result.cycles)
    return result
  }
}
