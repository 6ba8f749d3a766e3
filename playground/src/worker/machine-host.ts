import { isChipFolder } from '@nandpack/builder/portable'
import { CLOCK_RATE, type Diagnostic, KBD, type Program } from '@nandpack/core'
import {
  type BreakpointTarget,
  Clock,
  createHarness,
  type Harness,
  type Inspection,
  type InspectOptions,
  type Reload,
  type RunOptions,
  type RunResult,
  type StepUnit,
  TimedWaits,
} from '@nandpack/harness'
import type { SavedPoints } from '../keeping/records.ts'
import { type BuildRequest, build, diagnoseChips, orDiagnostics } from './build.ts'
import { canCheckMemory } from './can-check-memory.ts'
import { Counts } from './counts.ts'
import { copyRam, type MachineView, viewOf } from './machine-view.ts'
import { memoryNote } from './memory-note.ts'
import { type OwnComputer, ownComputerFor } from './own-computer.ts'
import { restorePoints } from './saved-points.ts'
import { setUp } from './set-up.ts'
import { PAUSED, type Stop, stopOf } from './stop.ts'

/** Instructions a second, or the rate at which every `Sys.wait` keeps time. */
export type Pace = number | 'real time'

/** A step gets this far at once. The rest runs on the clock, so that keys and Pause can reach it. */
const STEP_AT_ONCE = 50_000_000
/** More than any VM command takes. */
const LONGEST_COMMAND = 1000

const STEPPING = 'The step goes on. If it waits for a key, click the screen and type.'
const ONLY_BETWEEN_RUNS = 'On your own chips, RAM can be set only before a run or after it.'
const RECOVERABLE =
  'The state from before the last change is kept, and the next one starts from it.'

/** What the debugger gave, or why it refused. */
export interface Answer<Value> {
  value?: Value
  refusal?: string
}

function answer<Value>(ask: () => Value | undefined): Answer<Value> {
  try {
    return { value: ask() }
  } catch (error) {
    if (error instanceof RangeError) return { refusal: error.message }
    throw error
  }
}

export interface LoadResult {
  diagnostics: Diagnostic[]
  loaded?: { program: Program }
}

/** The harness of the open program and its clock, as the page's controls see them. */
export class MachineHost {
  #id: string | undefined
  #harness: Harness | undefined
  /** Undefined while running. */
  #stop: Stop | undefined
  #waits: TimedWaits | undefined
  /** The user's own computer, or why it is wanted and cannot run. */
  #own: OwnComputer | string | undefined
  #timesWaits = false
  #wantsLiveSwap = false
  readonly #counts = new Counts()
  /** What the user has put in RAM between runs. Every run starts with it. */
  readonly #inputs = new Map<number, number>()
  /** What the last change did, until something else has happened. */
  #lastReload: Reload | undefined
  #commands = 0
  #hasStepped = false
  #isStepping = false
  #rate: number = CLOCK_RATE
  readonly #clock = new Clock({ run: (options) => this.#advance(options) }, (result) => {
    this.#isStepping = false
    this.#stop = stopOf(result)
    if (this.#lastReload?.kind === 'swapped') this.#lastReload = undefined
  })

  /** Where the files have errors, the last good version of the same program carries on. */
  load(request: BuildRequest, points?: SavedPoints): LoadResult {
    this.#lastReload = undefined
    this.#hasStepped = false
    if (request.id !== this.#id) {
      this.#pause()
      this.#harness = this.#waits = this.#stop = this.#own = undefined
      this.#id = request.id
      this.#inputs.clear()
    }
    if (isChipFolder(Object.keys(request.files)))
      return { diagnostics: diagnoseChips(request.files) }
    const program = orDiagnostics(() => build(request))
    if ('diagnostics' in program) return program

    let reload: Reload = { kind: 'restarted' }
    const checkMemory = request.checkMemory === true && canCheckMemory(program)
    if (this.#harness) {
      this.#harness.checkMemory = checkMemory
      reload = this.#reload(this.#harness, program, !request.chips && !this.#own)
    } else {
      this.#harness = createHarness(program, { checkMemory })
      this.#waits = new TimedWaits(this.#harness)
      if (this.#counts.isCounting) this.#harness.debug.startProfile()
      restorePoints(this.#harness, points)
    }
    this.#lastReload = reload
    this.#counts.clear()
    if (reload.kind === 'restarted') {
      setUp(this.#harness, this.#inputs)
      const wasRefused = typeof this.#own === 'string'
      this.#own = request.chips && ownComputerFor(this.#harness, request.chips)
      if (this.#stop?.status === 'paused' && !wasRefused) this.#stop = PAUSED
      else this.#run()
    } else if (reload.recovered) {
      this.#run()
    }
    return { diagnostics: program.warnings, loaded: { program } }
  }

  view(): MachineView | undefined {
    if (!this.#harness) return undefined
    const view = viewOf(this.#harness, this.#stop)
    const whole: MachineView = {
      ...view,
      id: this.#id,
      commands: this.#commands,
      hasStepped: this.#hasStepped,
      reload: this.#lastReload,
      inputs: [...this.#inputs],
      profile: this.#counts.read(this.#harness),
      message: this.#isStepping ? STEPPING : view.message,
      note:
        this.#wantsLiveSwap && this.#harness.canRecover
          ? RECOVERABLE
          : this.#memoryNote(this.#harness),
      breakpoints: view.breakpoints.filter(({ id }) => id !== this.#waits?.breakpointId),
    }
    if (typeof this.#own === 'string') return { ...whole, status: 'fault', message: this.#own }
    return this.#own?.show(whole) ?? whole
  }

  ramWhileRunning(): Int16Array | undefined {
    return this.#harness && !this.#stop ? (this.#gates?.ram ?? copyRam(this.#harness)) : undefined
  }

  toggleRun(): void {
    if (!this.#harness) return
    this.#noteCommand()
    if (this.#isOver) this.reset()
    if (this.#stop) {
      this.#run()
    } else {
      this.#pause()
      this.#finishCommand(this.#harness)
    }
  }

  reset(): void {
    if (!this.#harness) return
    this.#noteCommand()
    if (this.#isStepping) this.#pause()
    this.#waits?.release()
    this.#harness.reset()
    this.#counts.clear()
    setUp(this.#harness, this.#inputs)
    this.#gates?.restart()
    if (this.#stop) this.#stop = PAUSED
  }

  step(kind: 'into' | 'over' | 'out' | 'back', by: StepUnit): void {
    if (!this.#harness) return
    const { debug } = this.#harness
    this.#noteCommand({ isStep: true })
    this.#pause()
    if (kind === 'back') {
      // Gates cannot be wound back.
      if (!this.#own) debug.stepBack({ by })
    } else {
      const method = ({ into: 'stepInto', over: 'stepOver', out: 'stepOut' } as const)[kind]
      const result = debug[method]({ by, cycles: STEP_AT_ONCE })
      if (result.unfinished) this.#run({ isStep: true })
      else this.#stop = stopOf(result)
    }
  }

  setPace(pace: Pace): void {
    this.#waits?.release()
    this.#timesWaits = pace === 'real time'
    this.#rate = pace === 'real time' ? CLOCK_RATE : pace
    if (!this.#isStepping) this.#clock.rate = this.#rate
  }

  setLiveSwap(isOn: boolean): void {
    this.#wantsLiveSwap = isOn
    this.#lastReload = undefined
  }

  setProfiling(isOn: boolean): void {
    this.#counts.setCounting(this.#harness, isOn)
    if (isOn && this.#harness && this.#isOver) this.#counts.countAgain(this.#harness, this.#inputs)
  }

  setKey(code: number): void {
    this.#gates?.catchUp()
    this.#harness?.keyDown(code)
    this.#gates?.copy(KBD)
  }

  poke(address: number, value: number): Answer<void> {
    return answer(() => {
      if (!this.#harness) return
      const isBetweenRuns = this.#isOver || this.#harness.cycles === 0
      if (this.#gates && !isBetweenRuns) throw new RangeError(ONLY_BETWEEN_RUNS)
      this.#gates?.catchUp()
      this.#harness.poke(address, value)
      this.#gates?.copy(address)
      if (isBetweenRuns) this.#inputs.set(address, this.#harness.peek(address))
    })
  }

  forgetInput(address: number): void {
    this.#inputs.delete(address)
  }

  inspect(path: string, options?: InspectOptions): Answer<Inspection> {
    return answer(() => this.#harness?.debug.inspect(path, options))
  }

  addBreakpoint(target: BreakpointTarget): Answer<unknown> {
    return answer(() => this.#harness?.debug.addBreakpoint(target))
  }

  addWatchpoint(address: number | string): void {
    this.#harness?.debug.addWatchpoint(address)
  }

  remove(ids: number[]): void {
    for (const id of ids) this.#harness?.debug.remove(id)
  }

  get #isOver(): boolean {
    return this.#stop?.status === 'halted' || this.#stop?.status === 'fault'
  }

  get #gates(): OwnComputer | undefined {
    return typeof this.#own === 'string' ? undefined : this.#own
  }

  #noteCommand({ isStep = false } = {}): void {
    this.#commands++
    this.#hasStepped = isStep
    this.#lastReload = undefined
  }

  #memoryNote(harness: Harness): string | undefined {
    const isAtRest = this.#stop && this.#stop.status !== 'breakpoint' && !this.#hasStepped
    return isAtRest ? memoryNote(harness) : undefined
  }

  #reload(harness: Harness, program: Program, canSwap: boolean): Reload {
    if (this.#isStepping) this.#pause()
    // A program that is over has nothing to carry on with, and its new result is what is wanted.
    harness.liveSwap = canSwap && this.#wantsLiveSwap && (!this.#isOver || harness.canRecover)
    this.#waits?.release()
    const { cycles } = harness
    const reload = harness.load(program)
    if (reload.kind === 'swapped' && this.#stop?.status === 'breakpoint') {
      const { pc } = harness.registers
      const isThere = harness.debug.breakpoints.some(({ addresses }) => addresses.includes(pc))
      this.#stop = isThere && harness.cycles === cycles ? { status: 'breakpoint' } : PAUSED
    }
    return reload
  }

  #advance(options?: RunOptions): RunResult {
    const harness = this.#harness as Harness
    if (!this.#isStepping) {
      // Timed waits skip cycles, which gates cannot.
      const result = ((this.#timesWaits && !this.#own && this.#waits) || harness).run(options)
      this.#gates?.catchUp()
      return result
    }
    const result = harness.debug.resumeStep(options)
    // The clock would take a finished step for one more slice that is used up.
    if (result.reason === 'limit' && !result.unfinished) this.#pause()
    return result
  }

  /** Between two commands a change to RAM is sure to be seen. A slow clock is for watching each word. */
  #finishCommand({ program, debug }: Harness): void {
    if (!program.statics || this.#rate <= LONGEST_COMMAND) return
    this.#stop = stopOf(debug.stepInto({ by: 'command', cycles: LONGEST_COMMAND }))
  }

  #run({ isStep = false } = {}): void {
    if (typeof this.#own === 'string') {
      this.#pause()
      return
    }
    this.#isStepping = isStep
    this.#clock.rate = isStep ? Math.max(this.#rate, CLOCK_RATE) : this.#rate
    this.#stop = undefined
    this.#clock.start()
  }

  #pause(): void {
    this.#isStepping = false
    this.#clock.stop()
    this.#waits?.release()
    this.#stop = PAUSED
  }
}
