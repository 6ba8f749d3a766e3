import type { Frame, RunOptions, RunResult, SourceLine, Variable } from './run.ts'

/** A label is its symbol: `LOOP` in assembly, `Main.main$LOOP` in VM code. Its end will do. */
export type BreakpointTarget =
  { address: number } | { function: string } | { label: string } | SourceLine

export interface Breakpoint {
  readonly id: number
  /** A source line is kept up to date as the file is edited. */
  readonly target: BreakpointTarget
  /** Where it stops in the present ROM. Empty while no code answers to the target. */
  readonly addresses: readonly number[]
  /** The line at which it stops: for a line with no code, the next that has some. */
  readonly source?: SourceLine
}

export interface Watchpoint {
  readonly id: number
  readonly target: number | string
  /** Missing while the program has no such symbol. */
  readonly address?: number
}

export interface WatchHit {
  watchpoint: Watchpoint
  /** The variable, such as `Game.score`, or else such as `RAM[8000]`. */
  name: string
  /** The line that wrote it or, for the keyboard, read it. The program's own, as against the OS's. */
  source?: SourceLine
  before: number
  after: number
}

export interface InspectOptions {
  /** An index into `callStack()`. By default, the innermost frame that has such a name. */
  frame?: number
  /** The most elements of an array to give. By default all if the heap is checked, or else 16. */
  elements?: number
}

export interface Inspection extends Variable {
  /** The fields of an object, or the first elements of an array. Null and numbers have none. */
  members: Variable[]
  /** The characters of a `String`. */
  text?: string
}

/** A `command` is a VM command. In assembly, a `command` or `line` is a line of the file. */
export type StepUnit = 'instruction' | 'command' | 'line'

export interface StepOptions extends RunOptions {
  /** Default `line`. */
  by?: StepUnit
}

export interface Location {
  address: number
  function?: string
  source?: SourceLine
}

export interface FunctionProfile {
  name: string
  calls: number
  /** Cycles in the function's own code. */
  own: number
  /** With those of the functions that it calls. Missing where its share of the waiting is unknown. */
  total?: number
}

export interface LineProfile extends SourceLine {
  /** In the line's own code, and not in the functions that it calls. */
  cycles: number
}

export interface ProfileOptions {
  /** Leaves out `Sys.wait`, `Sys.halt` and loops that only look for a key. */
  withoutWaiting?: boolean
}

export interface Profile {
  cycles: number
  /** The cycles that `withoutWaiting` has left out of all the other figures. */
  waiting: number
  /** Both by own cycles, most first. */
  functions: FunctionProfile[]
  lines: LineProfile[]
}

/**
 * A step that completes gives the reason `limit`, as `step()` does. So does one that runs out of
 * cycles, but with `unfinished` set.
 */
export interface Debugger {
  readonly breakpoints: readonly Breakpoint[]
  readonly watchpoints: readonly Watchpoint[]
  addBreakpoint(target: BreakpointTarget): Breakpoint
  /** Stops just after an instruction changes the cell, or reads a new key. It may be a symbol. */
  addWatchpoint(address: number | string): Watchpoint
  /** Removes a breakpoint or a watchpoint. */
  remove(id: number): void

  stepInto(options?: StepOptions): RunResult
  stepOver(options?: StepOptions): RunResult
  stepOut(options?: RunOptions): RunResult
  /** Goes on with a step that ran out of cycles, to the same goal. Throws unless `canResumeStep`. */
  resumeStep(options?: RunOptions): RunResult
  /** Whether the last step is unfinished, and the machine has not moved since. */
  readonly canResumeStep: boolean
  /** Undoes the last step. The result's `cycles` are those undone: 0 at the start of history. */
  stepBack(options?: Pick<StepOptions, 'by'>): RunResult
  /** Goes back to an earlier value of `harness.cycles`, no further than `earliestCycle`. */
  rewind(cycle: number): void
  readonly earliestCycle: number

  location(): Location
  /** Innermost first. */
  callStack(): Frame[]
  /** Every static, named `Class.name`, or every variable of an assembly program. */
  statics(): Variable[]
  /** Opens a variable by a path such as `score`, `game.ball.x` or `Board.cells[3]`. */
  inspect(path: string, options?: InspectOptions): Inspection

  /** Counts from now on. A reset or a new program clears the counts. */
  startProfile(): void
  stopProfile(): void
  profile(options?: ProfileOptions): Profile
}
