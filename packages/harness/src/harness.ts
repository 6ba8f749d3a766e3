import {
  HEAP_BASE,
  KBD,
  type Program,
  requireSources,
  STACK_BASE,
  STATIC_BASE,
  toWord,
} from '@nandpack/core'
import { Caller } from './call/caller.ts'
import { HackDebugger } from './debug/debugger.ts'
import { Recorder } from './debug/recorder.ts'
import { checkable } from './memory/checkable.ts'
import { HeapChecker } from './memory/heap-checker.ts'
import { checkWord } from './run/addresses.ts'
import { budgetOf } from './run/budget.ts'
import { currentVersion, HackMachine } from './run/machine.ts'
import type { Outcome } from './run/processor.ts'
import { textOnScreen } from './screen/font.ts'
import { Swapper } from './swap/swapper.ts'
import type { Argument, Harness, HarnessOptions } from './types/harness.ts'
import type { Leak, Reload, RunResult } from './types/run.ts'

/** A machine that can also call into and debug its program. It follows hot updates. */
export function createHarness(program: Program, options: HarnessOptions = {}): Harness {
  return new HackHarness(currentVersion(program), options)
}

class HackHarness extends HackMachine implements Harness {
  liveSwap: boolean
  readonly debug: HackDebugger
  checkMemory: boolean
  readonly #recorder: Recorder
  readonly #caller: Caller
  readonly #swapper: Swapper
  readonly #callCycles: number

  constructor(program: Program, options: HarnessOptions) {
    const { liveSwap = false, checkMemory = false, callCycles } = options
    const budget = budgetOf({ cycles: callCycles })
    const recorder = checkMemory
      ? new Recorder(checkable(program), new HeapChecker())
      : new Recorder(program)
    super(recorder, program)
    this.#recorder = recorder
    this.checkMemory = checkMemory
    this.liveSwap = liveSwap
    this.debug = new HackDebugger(recorder, (cycles) => this.advance(cycles))
    this.#caller = new Caller(recorder, (ram) => this.#beforeCallReturns(ram))
    this.#swapper = new Swapper(recorder)
    this.#callCycles = budget
    recorder.onRewind = (cycle, keyBefore) => {
      // No release will come for a key that was down then, unless one is being held now.
      if (keyBefore === 0 || this.typist.busy) recorder.write(KBD, 0)
      this.typist.clear()
      recorder.heap?.forgetAfter(cycle)
      this.debug.forgetAfter(cycle)
      this.#caller.forgetAfter(cycle)
    }
  }

  get canRecover(): boolean {
    return this.liveSwap && this.#swapper.canRecover
  }

  override poke(target: number | string, value: number): void {
    const address = this.addressOf(target)
    const word = toWord(checkWord(value))
    if (this.ram[address] !== word) this.debug.prepareChange(new Map([[address, word]]))
    super.poke(address, word)
  }

  override step(): RunResult {
    return this.debug.stepInto({ by: 'instruction' })
  }

  override reset(): void {
    super.reset()
    this.debug.forgetAfter(-1)
    this.#swapper.forget()
    this.#caller.forgetAfter(-1)
  }

  call(name: string, ...args: Argument[]): number {
    requireSources(this.program, '`call`')
    return this.#caller.call(name, args, this.#callCycles)
  }

  leaks(): Leak[] {
    if (this.#recorder.heap) return this.#recorder.leaks()
    throw new Error('Finding leaks needs `createHarness(program, { checkMemory: true })`')
  }

  text(): string {
    return textOnScreen(this.program, this.ram)
  }

  protected override result(outcome: Outcome, start: number): RunResult {
    return this.debug.result(outcome, start)
  }

  protected override install(next: Program): Reload {
    const program = this.checkMemory ? checkable(next) : next
    const before = this.program
    const { isAtStop } = this.debug
    const isSwitching = this.checkMemory !== (this.#recorder.heap !== undefined)
    if (isSwitching) this.#recorder.heap = this.checkMemory ? new HeapChecker() : undefined
    const reload: Reload =
      this.liveSwap && !isSwitching ? this.#swapper.swap(program, isAtStop) : { kind: 'restarted' }
    if (reload.kind === 'restarted') {
      super.install(program)
      this.#swapper.forget()
    }
    // Even a swap drops the statics of the OS classes that only calls have used.
    this.#caller.forgetAfter(-1)
    this.debug.follow(before, isAtStop && reload.kind === 'swapped')
    return reload
  }

  #beforeCallReturns(ram: Int32Array): void {
    if (!this.debug.isAtStop) return
    // Nearly every call allocates, and optimised code would refuse any change to the heap.
    const last = this.program.options.optimize === 'standard' ? KBD : STACK_BASE
    const changes = new Map<number, number>()
    for (let address = STATIC_BASE; address < last; address++) {
      const isShared = address < STACK_BASE || address >= HEAP_BASE
      if (isShared && ram[address] !== this.ram[address]) changes.set(address, ram[address])
    }
    this.debug.prepareChange(changes)
  }
}
