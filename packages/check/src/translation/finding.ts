import { quote } from '@nandpack/core'
import type { VmInstruction } from '@nandpack/emulator'

/** Stable: docs/check.md lists them. */
export type Mistake =
  | 'no-code'
  | 'bootstrap'
  | 'stack-skew'
  | 'lcl-wrong'
  | 'arg-wrong'
  | 'this-that-swapped'
  | 'frame-wrong'
  | 'pointer-wrong'
  | 'locals-not-zeroed'
  | 'return-address-overwritten'
  | 'return-address-wrong'
  | 'statics-shared'
  | 'labels-shared'
  | 'label-repeated'
  | 'label-missing'
  | 'comparison-overflow'
  | 'temp-overwritten'
  | 'value-wrong'
  | 'path-wrong'
  | 'program-fault'

/** Something wrong with a translation. */
export interface Finding {
  mistake: Mistake
  function: string | undefined
  message: string
  /** The instruction most to blame. */
  address: number | undefined
  /** The cell in which it showed. */
  cell?: number
  /** The VM command to blame, and the ROM addresses of its code where those are known. */
  instruction?: VmInstruction
  range?: [start: number, end: number | undefined]
  /** Whether it is surely the mistake itself. Undefined for a symptom to be followed back. */
  isCause?: boolean
  /** How many points had agreed when it first showed, if that was before the last. */
  after?: number
}

/** A function as a message names it. */
export const called = (name: string | undefined): string =>
  name === undefined ? 'the code outside functions' : quote(name)
