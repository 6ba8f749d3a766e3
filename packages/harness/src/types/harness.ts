import type { Debugger } from './debug.ts'
import type { Leak, Machine } from './run.ts'

export interface HarnessOptions {
  /** On a hot update, keep the heap, statics and screen, and carry on in the new code. */
  liveSwap?: boolean
  /** Stop at mistakes with the heap. A program in `speed` or `size` runs in `standard` instead. */
  checkMemory?: boolean
  /** The most instructions that one `call` may take. Default `DEFAULT_CYCLES`. */
  callCycles?: number
}

/** A string is passed as a new Jack `String`, and `true` as -1. */
export type Argument = number | boolean | string

export interface Harness extends Machine {
  liveSwap: boolean
  /** Whether swapped-in code has faulted, and the next swap will start from the state before it. */
  readonly canRecover: boolean
  readonly debug: Debugger
  /** A change takes effect when a program is next loaded, which then restarts. */
  checkMemory: boolean
  /** What has leaked so far, largest first. It needs `checkMemory`. */
  leaks(): Leak[]
  /** Calls any function of the program or the OS. Throws a `FaultError` if it faults. */
  call(name: string, ...args: Argument[]): number
  /** The characters that the program's `Output` has drawn: a line to a row, without trailing blanks. */
  text(): string
}
