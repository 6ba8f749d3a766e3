import { KBD, SCREEN, toWord } from '@nandpack/core'
import type { Fault, Leak } from '@nandpack/harness'
import { badAddress } from './problems.ts'
import { ScriptError } from './script-error.ts'
import type { ChipAction, Column, Condition } from './syntax.ts'
import type { Verdict } from './types.ts'

export interface ScriptVariable {
  /** In bits, where it is a chip's. */
  width?: number
  get(): number | string
  /** Missing where it is read-only. */
  set?(value: number): void
}

/** What only a chip can do. */
export interface Hardware {
  act(action: ChipAction, line: number): void
  fill(part: string, file: string): void
  /** Told of each row of values, by its line in the output. */
  noteRow(row: number, line: number): void
  /** Where a loop waits for a key: runs it with that key held. Otherwise just runs it. */
  loop(condition: Condition, run: (onPass: () => void) => boolean): boolean
  /** The verdict with what the chip's design can add to it. */
  explain(verdict: Verdict, columns: Column[]): Verdict
}

/** The machine that a script drives. */
export interface Target {
  /** What `step` counts, in the plural. */
  readonly unit: string
  /** For the message about a name that is no variable. */
  readonly variableNames: string[]
  readonly loaded: boolean
  readonly hardware?: Hardware
  readonly fault: Fault | undefined
  /** What was wrong with the way the program started, and may explain a failure. */
  readonly falseStart?: string
  /** Whether the program seems to be one that never ends by design. */
  readonly runsForEver?: boolean
  /** What has leaked, where the heap is being checked. */
  leaks?(): Leak[] | undefined
  /** Keeps RAM, apart from the screen. */
  load(name?: string): void
  resetRam(): void
  variable(name: string): ScriptVariable | undefined
  /** Takes `count` steps, unless the program faults. */
  step(count: number, line: number): void
  /**
   * Steps until one of these cells may have changed, and gives the steps taken. Where it cannot
   * watch them, it takes none and gives undefined.
   */
  stepUntilWritten?(cells: string[], most: number): number | undefined
  /** Runs until the program halts, and gives the steps that took, if `most` are enough. */
  finish(most: number): number | undefined
}

type Words = Int16Array | Int32Array

/** `RAM` and 5 for `RAM[5]`. */
export function splitIndex(name: string): [array: string, index: number] | undefined {
  const match = /^(\w+)\[(\d+)\]$/.exec(name)
  return match ? [match[1], Number(match[2])] : undefined
}

export function checkIndex(name: string, index: number, last: number): number {
  if (index >= 0 && index <= last) return index
  throw new ScriptError(badAddress(name, index, last))
}

/** Both are asked for at each use, since a `load` replaces RAM and a segment's pointer moves. */
export function ramCell(name: string, ram: () => Words, address: () => number): ScriptVariable {
  return {
    get: () => ram()[checkIndex(name, address(), KBD)],
    set(value): void {
      ram()[checkIndex(name, address(), KBD)] = toWord(value)
    },
  }
}

export function clearScreen(ram: Words): void {
  ram.fill(0, SCREEN, KBD)
}
