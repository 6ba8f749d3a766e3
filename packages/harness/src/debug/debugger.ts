import { functionAt, KBD, type Program, quote } from '@nandpack/core'
import { type Counted, profiled, profileOf } from '../profile/profile.ts'
import { budgetOf } from '../run/budget.ts'
import type { Outcome } from '../run/processor.ts'
import { resultOf } from '../run/result.ts'
import { sourceAt } from '../stack/frames.ts'
import type {
  Breakpoint,
  BreakpointTarget,
  Debugger,
  Inspection,
  InspectOptions,
  Location,
  Profile,
  ProfileOptions,
  StepOptions,
  StepUnit,
  Watchpoint,
} from '../types/debug.ts'
import type { Frame, RunOptions, RunResult, Variable } from '../types/run.ts'
import { Breakpoints } from './breakpoints.ts'
import { planChange } from './changes.ts'
import { Inspector, staticsOf } from './inspect.ts'
import type { Recorder } from './recorder.ts'
import { ARRIVED, type Progress, type Step, Stepper } from './stepper.ts'
import { describeHit, nameOfCell } from './watch-hit.ts'

/** How many steps over and out `stepBack` can undo whole. */
const MOST_LEAPS = 1000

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
  /** The steps over and out, by the cycles at which they began and ended. */
  #leaps: { from: number; to: number; by?: StepUnit }[] = []
  /** Where a breakpoint, a watchpoint or a step last left the machine. */
  #stop: { cycle: number; by?: StepUnit } | undefined
  #profiling = false
  /** What had been counted when profiling stopped. */
  #lastCounts: { program: Program; counted: Counted } | undefined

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
    const by = unitOf(options)
    return this.#leap(this.#stepper.over(by), by, options)
  }

  stepOut(options?: RunOptions): RunResult {
    return this.#leap(this.#stepper.out(), undefined, options)
  }

  get canResumeStep(): boolean {
    return this.#unfinished?.cycle === this.#recorder.cpu.cycles
  }

  resumeStep(options?: RunOptions): RunResult {
    if (!this.#unfinished || !this.canResumeStep) {
      throw new Error(
        'There is no step to resume: the last one ended, or the machine has moved since',
      )
    }
    const { step, cycle } = this.#unfinished
    const leap = this.#leaps.at(-1)
    const result = this.#step(step, options)
    if (leap?.to === cycle) leap.to = this.#recorder.cpu.cycles
    return result
  }

  /** Forgets the steps and stops after this cycle count: with -1, all of them. */
  forgetAfter(cycle: number): void {
    this.#unfinished = this.#stop = undefined
    this.#leaps = this.#leaps.filter(({ to }) => to <= cycle)
    const { keyLastRead, cpu } = this.#recorder
    if (keyLastRead !== undefined) this.#recorder.keyLastRead = cpu.ram[KBD]
  }

  /** Whether the machine stands where a breakpoint, a watchpoint or a step left it. */
  get isAtStop(): boolean {
    const { cpu, fault } = this.#recorder
    return this.#stop?.cycle === cpu.cycles && cpu.cycles > 0 && !fault
  }

  /** Call it before these cells get these values, so that code with a copy of one sees the change. */
  prepareChange(cells: Map<number, number>): void {
    if (!this.isAtStop || cells.size === 0) return
    const { program, cpu } = this.#recorder
    const change = planChange(program, cpu, cells)
    if ('registers' in change) this.#recorder.setRegisters(change.registers)
    // Whoever steps by instruction sees the registers, and changes RAM as the machine would.
    else if (this.#stop?.by !== 'instruction') {
      const [address] = cells.keys()
      const what = cells.size === 1 ? quote(nameOfCell(this.#recorder, address)) : 'RAM'
      throw new RangeError(`${what} cannot be changed at this stop: ${change.refusal}`)
    }
  }

  stepBack(options?: StepOptions): RunResult {
    const start = this.#recorder.cpu.cycles
    const by = unitOf(options)
    const leap = this.#leaps.at(-1)
    const isSameUnit = leap?.by ? leap.by === by : by !== 'instruction'
    if (leap?.to === start && isSameUnit && leap.from >= this.earliestCycle && leap.from < start) {
      this.#recorder.rewind(leap.from)
    } else {
      this.#stepper.back(by)
    }
    this.#stop = { cycle: this.#recorder.cpu.cycles, by }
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
    this.#stop = { cycle, by: 'instruction' }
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
    return staticsOf(this.#recorder.program, this.#recorder.cpu.ram)
  }

  inspect(path: string, options: InspectOptions = {}): Inspection {
    const { program, cpu, heap } = this.#recorder
    return new Inspector(program, cpu.ram, heap).inspect(path, this.callStack(), options)
  }

  startProfile(): void {
    const recorder = this.#recorder
    this.#profiling = true
    recorder.losingProfile(() => recorder.cpu.startProfile(profiled(recorder.program)))
  }

  stopProfile(): void {
    const recorder = this.#recorder
    this.#lastCounts = this.#counts()
    this.#profiling = false
    recorder.losingProfile(() => recorder.cpu.stopProfile())
  }

  profile(options: ProfileOptions = {}): Profile {
    const counts = this.#counts()
    if (!counts) return { cycles: 0, waiting: 0, functions: [], lines: [] }
    return profileOf(counts.program, counts.counted, options)
  }

  /** Carries everything over to the program that has replaced `before`. */
  follow(before: Program, staysAtStop: boolean): void {
    this.forgetAfter(-1)
    if (staysAtStop) this.#stop = { cycle: this.#recorder.cpu.cycles }
    this.#armed(this.#points.follow(before, this.#recorder.program))
    if (this.#profiling) this.startProfile()
  }

  /** Words an outcome, naming the breakpoint or watchpoint if it was one. */
  result(outcome: Outcome, start: number): RunResult {
    const { cpu } = this.#recorder
    const result = resultOf(outcome, cpu.cycles - start)
    if (result.reason === 'breakpoint') this.#stop = { cycle: cpu.cycles }
    if (outcome.reason === 'stop') result.breakpoint = this.#points.at(cpu.pc)
    if (outcome.reason !== 'watchpoint') return result
    const { address } = outcome
    const watchpoint = this.watchpoints.find((point) => point.address === address) as Watchpoint
    return { ...result, watch: { watchpoint, ...describeHit(this.#recorder, outcome) } }
  }

  #counts(): { program: Program; counted: Counted } | undefined {
    const { program, cpu } = this.#recorder
    const counted = this.#profiling ? cpu.profile() : undefined
    return counted ? { program, counted } : this.#lastCounts
  }

  #armed<Result>(result: Result): Result {
    const recorder = this.#recorder
    recorder.stops = this.#points.stops
    recorder.watched = this.#points.watched
    if (this.#points.watchesKeyboard) recorder.keyLastRead ??= recorder.cpu.ram[KBD]
    else recorder.keyLastRead = undefined
    return result
  }

  #leap(step: Step, by: StepUnit | undefined, options?: StepOptions): RunResult {
    const from = this.#recorder.cpu.cycles
    const result = this.#step(step, options)
    if (result.cycles > 0 || result.unfinished) {
      this.#leaps = [...this.#leaps.slice(1 - MOST_LEAPS), { from, to: from + result.cycles, by }]
    }
    return result
  }

  #step(step: Step, options?: StepOptions): RunResult {
    const { cpu } = this.#recorder
    const start = cpu.cycles
    const progress = this.#stepper.take(step, budgetOf(options))
    const isUnfinished = progress.reason === 'limit'
    this.#unfinished = isUnfinished ? { step, cycle: cpu.cycles } : undefined
    if (progress === ARRIVED) this.#stop = { cycle: cpu.cycles, by: options?.by }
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
