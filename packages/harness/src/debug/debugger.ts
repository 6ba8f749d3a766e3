import { functionAt, type Program, quote } from '@nandpack/core'
import { staticsByName } from '../run/addresses.ts'
import { budgetOf } from '../run/budget.ts'
import type { Outcome } from '../run/processor.ts'
import { resultOf } from '../run/result.ts'
import { sourceAt } from '../stack/frames.ts'
import type {
  Breakpoint,
  BreakpointTarget,
  Debugger,
  Location,
  Profile,
  StepOptions,
  StepUnit,
  Watchpoint,
} from '../types/debug.ts'
import type { Frame, RunOptions, RunResult, Variable } from '../types/run.ts'
import { Breakpoints } from './breakpoints.ts'
import { readProfile, startProfile } from './profile.ts'
import type { Recorder } from './recorder.ts'
import { ARRIVED, type Progress, type Step, Stepper } from './stepper.ts'

function unitOf({ by = 'line' }: StepOptions = {}): StepUnit {
  if (by === 'instruction' || by === 'command' || by === 'line') return by
  throw new RangeError(`\`by\` must be instruction, command or line, not ${quote(String(by))}`)
}

export class HackDebugger implements Debugger {
  readonly #recorder: Recorder
  readonly #advance: (budget: number) => Outcome
  readonly #points = new Breakpoints()
  readonly #stepper: Stepper
  /** The step that ran out of cycles, and the cycle count at which it did. */
  #unfinished: { step: Step; cycle: number } | undefined
  #profiling = false
  /** What had been counted when profiling stopped. */
  #lastProfile: Profile = { cycles: 0, functions: [] }

  /** `advance` runs the recorder, typing whatever keys are waiting. */
  constructor(recorder: Recorder, advance: (budget: number) => Outcome) {
    this.#recorder = recorder
    this.#advance = advance
    this.#stepper = new Stepper(recorder, (end, stops) => this.#resume(end, stops))
  }

  get breakpoints(): readonly Breakpoint[] {
    return this.#points.breakpoints
  }

  get watchpoints(): readonly Watchpoint[] {
    return this.#points.watchpoints
  }

  get earliestCycle(): number {
    return this.#recorder.earliestCycle
  }

  addBreakpoint(target: BreakpointTarget): Breakpoint {
    return this.#armed(this.#points.addBreakpoint(this.#recorder.program, target))
  }

  addWatchpoint(address: number | string): Watchpoint {
    return this.#armed(this.#points.addWatchpoint(this.#recorder.program, address))
  }

  remove(id: number): void {
    this.#armed(this.#points.remove(id))
  }

  stepInto(options?: StepOptions): RunResult {
    return this.#step(this.#stepper.into(unitOf(options)), options)
  }

  stepOver(options?: StepOptions): RunResult {
    return this.#step(this.#stepper.over(unitOf(options)), options)
  }

  stepOut(options?: RunOptions): RunResult {
    return this.#step(this.#stepper.out(), options)
  }

  get canResumeStep(): boolean {
    return this.#unfinished?.cycle === this.#recorder.cpu.cycles
  }

  resumeStep(options?: RunOptions): RunResult {
    if (this.#unfinished && this.canResumeStep) return this.#step(this.#unfinished.step, options)
    throw new Error(
      'There is no step to resume: the last one ended, or the machine has moved since',
    )
  }

  /** For when the machine moves in a way that its cycle count may not show. */
  dropStep(): void {
    this.#unfinished = undefined
  }

  stepBack(options?: StepOptions): RunResult {
    const start = this.#recorder.cpu.cycles
    this.#stepper.back(unitOf(options))
    return { reason: 'limit', cycles: start - this.#recorder.cpu.cycles }
  }

  rewind(cycle: number): void {
    const { earliestCycle, cpu } = this.#recorder
    if (!Number.isInteger(cycle) || cycle < earliestCycle || cycle > cpu.cycles) {
      throw new RangeError(
        `History runs from cycle ${earliestCycle} to ${cpu.cycles}, not ${cycle}`,
      )
    }
    this.#recorder.rewind(cycle)
  }

  location(): Location {
    const { program, cpu } = this.#recorder
    const address = cpu.pc
    return {
      address,
      function: functionAt(program, address)?.name,
      source: sourceAt(program, address),
    }
  }

  callStack(): Frame[] {
    return this.#recorder.callStack()
  }

  statics(): Variable[] {
    const { program, cpu } = this.#recorder
    return [...staticsByName(program)].map(([name, address]) => {
      return { name, address, value: cpu.ram[address] }
    })
  }

  startProfile(): void {
    this.#profiling = true
    startProfile(this.#recorder)
  }

  stopProfile(): void {
    this.#lastProfile = this.profile()
    this.#profiling = false
    this.#recorder.cpu.stopProfile()
  }

  profile(): Profile {
    return readProfile(this.#recorder) ?? this.#lastProfile
  }

  /** Carries everything over to the program that has replaced `before`. */
  follow(before: Program): void {
    this.dropStep()
    this.#armed(this.#points.follow(before, this.#recorder.program))
    if (this.#profiling) this.startProfile()
  }

  /** Words an outcome, naming the breakpoint or watchpoint if it was one. */
  result(outcome: Outcome, start: number): RunResult {
    const { cpu } = this.#recorder
    const result = resultOf(outcome, cpu.cycles - start)
    if (outcome.reason === 'stop') result.breakpoint = this.#points.at(cpu.pc)
    if (outcome.reason !== 'watchpoint') return result
    const { address, previous: before } = outcome
    const watchpoint = this.watchpoints.find((point) => point.address === address) as Watchpoint
    return { ...result, watch: { watchpoint, before, after: cpu.ram[address] } }
  }

  #armed<Result>(result: Result): Result {
    this.#recorder.stops = this.#points.stops
    this.#recorder.watched = this.#points.watched
    return result
  }

  #step(step: Step, options?: RunOptions): RunResult {
    const { cpu } = this.#recorder
    const start = cpu.cycles
    const progress = this.#stepper.take(step, budgetOf(options))
    const isUnfinished = progress.reason === 'limit'
    this.#unfinished = isUnfinished ? { step, cycle: cpu.cycles } : undefined
    const result = this.result(
      progress.reason === 'arrived' ? { reason: 'limit' } : progress,
      start,
    )
    return isUnfinished ? { ...result, unfinished: true } : result
  }

  #resume(end: number, stops?: Iterable<number>): Progress {
    const recorder = this.#recorder
    const { cpu } = recorder
    const start = cpu.cycles
    if (stops) recorder.stops = [...this.#points.stops, ...stops]
    let outcome = this.#advance(end - start)
    // A step must leave where it is, even if that is a breakpoint at the very first instruction.
    if (outcome.reason === 'stop' && cpu.cycles === start) outcome = this.#advance(end - start)
    if (stops) recorder.stops = this.#points.stops
    return outcome.reason === 'stop' && !this.#points.at(cpu.pc) ? ARRIVED : outcome
  }
}
