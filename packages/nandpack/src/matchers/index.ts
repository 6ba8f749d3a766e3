import type { ScriptOptions } from '@nandpack/scripts'
import { toHaveNoLeaks } from './memory.ts'
import { type Picture, toShowPicture } from './picture.ts'
import { type ExpectedRam, toHaveRam } from './ram.ts'
import { toPassScript, toPassScripts } from './scripts.ts'
import { toShowText } from './text.ts'

/** For `expect.extend`. */
export const matchers = {
  toPassScripts,
  toPassScript,
  toHaveRam,
  toShowText,
  toShowPicture,
  toHaveNoLeaks,
}

export interface NandpackMatchers<Result = unknown> {
  /**
   * On a program, harness or chip: no script fails, and at least one passes. A course chip must also
   * agree with the built-in one.
   */
  toPassScripts(options?: ScriptOptions): Result
  toPassScript(name: string, options?: ScriptOptions): Result
  /** On a harness: cells by address or name. An array gives the cells from there up. */
  toHaveRam(expected: ExpectedRam): Result
  /** On a harness: the screen has this text somewhere, in the font of its `Output`. */
  toShowText(expected: string | RegExp): Result
  /** On a harness: the pixels from `at` on are these, with `#` for black and `.` for white. */
  toShowPicture(expected: Picture, at?: { x: number; y: number }): Result
  /** On a harness with `checkMemory`: every block is disposed of, or still pointed at. */
  toHaveNoLeaks(): Result
}
