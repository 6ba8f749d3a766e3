import { quote } from '@nandpack/core'

/** Stable: docs/check.md lists them. */
export type Mistake =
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
}

/** A function as a message names it. */
export const called = (name: string | undefined): string =>
  name === undefined ? 'the code outside functions' : quote(name)
