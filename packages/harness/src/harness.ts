import { type Program, requireSources } from '@nandpack/core'
import { Caller } from './call/caller.ts'
import { HackDebugger } from './debug/debugger.ts'
import { Recorder } from './debug/recorder.ts'
import { budgetOf } from './run/budget.ts'
import { currentVersion, HackMachine } from './run/machine.ts'
import type { Outcome } from './run/processor.ts'
import { screenText } from './screen/text.ts'
import { swapLive } from './swap/live-swap.ts'
import type { Argument, Harness, HarnessOptions } from './types/harness.ts'
import type { Reload, RunResult } from './types/run.ts'

/** A machine that can also call into and debug its program. It follows hot updates. */
export function createHarness(program: Program, options: HarnessOptions = {}): Harness {
  return new HackHarness(new Recorder(currentVersion(program)), options)
}

class HackHarness extends HackMachine implements Harness {
  liveSwap: boolean
  readonly debug: HackDebugger
  readonly #recorder: Recorder
  readonly #caller: Caller
  readonly #callCycles: number

  constructor(recorder: Recorder, { liveSwap = false, callCycles }: HarnessOptions) {
    const budget = budgetOf({ cycles: callCycles })
    super(recorder)
    this.liveSwap = liveSwap
    this.debug = new HackDebugger(recorder, (cycles) => this.advance(cycles))
    this.#recorder = recorder
    this.#caller = new Caller(recorder)
    this.#callCycles = budget
    recorder.onRewind = (cycle) => {
      this.typist.clear()
      this.debug.dropStep()
      this.#caller.forgetAfter(cycle)
    }
  }

  override step(): RunResult {
    return this.debug.stepInto({ by: 'instruction' })
  }

  override reset(): void {
    super.reset()
    this.debug.dropStep()
    this.#caller.forgetAfter(-1)
  }

  call(name: string, ...args: Argument[]): number {
    requireSources(this.program, '`call`')
    return this.#caller.call(name, args, this.#callCycles)
  }

  text(): string {
    return screenText(this.ram)
  }

  protected override result(outcome: Outcome, start: number): RunResult {
    return this.debug.result(outcome, start)
  }

  protected override install(program: Program): Reload {
    const before = this.program
    const reason = this.liveSwap ? swapLive(this.#recorder, program) : undefined
    const swapped = this.liveSwap && reason === undefined
    if (!swapped) super.install(program)
    // Even a swap drops the statics of the OS classes that only calls have used.
    this.#caller.forgetAfter(-1)
    this.debug.follow(before)
    return swapped ? { kind: 'swapped' } : { kind: 'restarted', ...(reason && { reason }) }
  }
}
