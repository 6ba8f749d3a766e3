import { NOT_X, NOT_Y, type Program, ZERO_X, ZERO_Y } from '@nandpack/core'
import type { Checks, Inspector } from './checks.ts'
import type { Profiler } from './profiler.ts'

/** What the CPU needs of a program. */
export type Executable = Pick<Program, 'rom' | 'jumpTable' | 'stackLimit'> & { checks?: Checks }

/** Everything that an instruction can change. Values are signed 16-bit numbers. */
export interface MachineState {
  /** Cells are 32 bits wide because generated code is twice as fast with them. */
  readonly ram: Int32Array
  a: number
  d: number
  pc: number
  cycles: number
}

/** Why a run ended. */
export type Stop =
  /** The budget is spent. */
  | { reason: 'limit' }
  /** `pc` is at the head of a halt loop, or past the last instruction. */
  | { reason: 'halt' }
  /** `pc` is a stop address, and its instruction has not run. */
  | { reason: 'stop' }
  /** The instruction at `writer` has just written the cell, which held `previous`, or read `KBD`. */
  | { reason: 'watchpoint'; address: number; previous: number; writer: number }
  /** The instruction at `pc` would touch `address`, which is unsigned. It has not run. */
  | { reason: 'bad-address'; address: number }
  /** The instruction at `pc` would take SP past the stack limit. It has not run. */
  | { reason: 'stack-overflow' }
  /** The inspector has not allowed the instruction at `pc`. It has not run. */
  | { reason: 'refused' }

/** The commonest computations, which pass one input through. */
export const JUST_X = ZERO_Y | NOT_Y
export const JUST_Y = ZERO_X | NOT_X

/** The hardware has 15 address lines to the ROM. */
export const JUMP_MASK = 0x7fff

/** A stack limit that no value exceeds. */
export const NO_STACK_LIMIT = 0x7fff

/** What a debugger has attached to the machine. The sets are replaced, never changed. */
export interface Probes {
  stops: ReadonlySet<number>
  watchpoints: ReadonlySet<number>
  profiler: Profiler | undefined
  inspector?: Inspector
}
