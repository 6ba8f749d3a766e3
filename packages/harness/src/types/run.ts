import type { Program } from '@nandpack/core'
import type { VmFaultCause } from '@nandpack/emulator'
import type { Breakpoint, WatchHit } from './debug.ts'

export interface SourceLine {
  /** A name in `program.sourceMap.files`. */
  file: string
  line: number
}

/** A word of RAM under the source's name for it, or else one such as `local 2`. */
export interface Variable {
  name: string
  address: number
  value: number
  /** Where it is declared as an object, a `String` or an `Array`. `debug.inspect` opens it. */
  className?: string
}

/** The five words that a call saves. */
export interface SavedFrame {
  /** Where in RAM the first of them is. */
  address: number
  returnAddress: number
  lcl: number
  arg: number
  this: number
  that: number
}

/** One activation record. */
export interface Frame {
  function: string
  /** The next instruction in the innermost frame, and the call under way in the others. */
  address: number
  source?: SourceLine
  arguments: Variable[]
  /** Set where the optimizer has not kept every argument. It keeps no locals or working stack. */
  partial?: boolean
  /** Missing where no call made the frame, or where the optimizer keeps no such words. */
  saved?: SavedFrame
  locals: Variable[]
  /** The working stack, bottom first. */
  stack: Variable[]
  /** The fields of `this`, in a Jack method or constructor. */
  fields: Variable[]
}

export interface Fault {
  kind: VmFaultCause['kind']
  /** One line. `formatFault` adds the call stack. */
  message: string
  /** The argument of `Sys.error`. */
  code?: number
  /** In ROM. */
  address: number
  /** The innermost line of the program's own, as against the linked OS's. */
  source?: SourceLine
  /** Innermost first. */
  stack: Frame[]
  /** Where the heap is full, and memory is being checked. */
  leaks?: Leak[]
}

/** The blocks from one of the user's lines that were never disposed of, and that nothing points at. */
export interface Leak extends SourceLine {
  blocks: number
  /** As asked for, without what the allocator adds. */
  words: number
}

export interface RunOptions {
  /** The most instructions to execute. Default `DEFAULT_CYCLES`; `Infinity` lifts the limit. */
  cycles?: number
}

export interface RunResult {
  reason: 'halt' | 'limit' | 'breakpoint' | 'fault'
  /** Instructions that this run executed. */
  cycles: number
  /** Set where a debugger's step ran out of cycles. `debug.resumeStep` goes on with it. */
  unfinished?: true
  fault?: Fault
  /** Where the reason is `breakpoint`, one of these two says which. */
  breakpoint?: Breakpoint
  watch?: WatchHit
}

export interface Registers {
  a: number
  d: number
  pc: number
}

/** A character, a name as in `KeyboardEvent.key` (`Enter`, `ArrowLeft`, `F1`), or a Hack code. */
export type Key = string | number

/** Keys that `cycles` leaves no time for are typed by later runs. */
export interface TypeOptions extends RunOptions {
  /** How long each key stays down, and then up. By default, until the program has read it. */
  cyclesPerKey?: number
}

/** What became of the machine when a new program arrived. */
export type Reload =
  /** With `recovered`, the last swap's code had faulted, and the state is that from before it. */
  | { kind: 'swapped'; recovered?: true }
  /** `reason` says why, where a live swap was asked for. */
  | { kind: 'restarted'; reason?: string }

export type ReloadListener = (program: Program, reload: Reload) => void

/** A running program, with a screen and a keyboard. It follows hot updates. */
export interface Machine {
  readonly program: Program
  /** Instructions executed since the last reset. */
  readonly cycles: number
  readonly registers: Registers
  /** The machine's own RAM, as signed words. Write with `poke`. */
  readonly ram: ArrayLike<number> & Iterable<number>
  /** The fault that has stopped the machine, until a reset. */
  readonly fault: Fault | undefined

  run(options?: RunOptions): RunResult
  /** Executes one instruction. */
  step(): RunResult
  /** `address` may be a symbol, such as `SP`, `Main.0` or a variable's name. */
  peek(address: number | string): number
  poke(address: number | string, value: number): void
  /** The RAM address of a symbol. Throws if there is no such symbol or address. */
  addressOf(address: number | string): number
  /** Clears RAM and the registers. */
  reset(): void

  /** Holds a key down until `keyUp`. Neither runs the machine. */
  keyDown(key: Key): void
  keyUp(): void
  /** Runs with the key down, then with it up. */
  press(key: Key, options?: TypeOptions): RunResult
  /** Presses each character in turn; `\n` is Enter and `\b` is Backspace. */
  type(text: string, options?: TypeOptions): RunResult
  /** 512 × 256 bytes, row by row: 1 for black and 0 for white. */
  pixels(): Uint8Array

  /** Takes a new program as a hot update would. */
  load(program: Program): Reload
  /** Returns a function that removes the listener. */
  onReload(listener: ReloadListener): () => void
  /** Stops following hot updates. */
  dispose(): void
}
