import type { Position } from '@nandpack/core'
import type { Fragment } from '../codegen/fragment.ts'

/** Entering it is a fault. */
export const ERROR_FUNCTION = 'Sys.error'

export type TranslatorMode = 'none' | 'standard'

export interface CallSite extends Position {
  name: string
  count: number
}

/** One function, or with no name a file's code outside functions. */
export interface Definition extends Position {
  name?: string
  locals: number
  calls: CallSite[]
  /** Indexes, in order of first use. */
  statics: number[]
  fragment: Fragment
}

/** A file's relocatable code. Nothing in it depends on any other file. */
export interface VmObject {
  definitions: Definition[]
  commandCount: number
}

/** In `standard`, SP reaches a call still pointing at the last argument, which saves two words. */
export const lagAtCall = (mode: TranslatorMode, count: number): number =>
  mode === 'standard' && count > 0 ? 1 : 0
