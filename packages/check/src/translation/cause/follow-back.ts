import {
  alu,
  computationOf,
  disassemble,
  isAInstruction,
  READS_M,
  WRITES_A,
  WRITES_D,
} from '@nandpack/core'
import type { Executed } from './executed.ts'

export type Register = 'A' | 'D' | 'M'

/** The right-hand side, such as `D+M`. */
const computation = ({ word }: Executed): string =>
  isAInstruction(word) ? '' : (disassemble(word) ?? '').replace(/^.*=|;.*$/g, '')

export const inputsOf = (executed: Executed): Register[] =>
  (computation(executed).match(/[ADM]/g) ?? []) as Register[]

export const valueIn = ({ a, d, m }: Executed, register: Register): number =>
  ({ A: a, D: d, M: m })[register]

export const resultOf = ({ word, a, d, m }: Executed): number =>
  isAInstruction(word) ? word : alu(computationOf(word), d, word & READS_M ? m : a)

export const isCopy = (executed: Executed): boolean => /^[ADM]$/.test(computation(executed))

/** The place in `run` of the instruction that gave the one at `at` this input, or -1. */
export function sourceOf(run: Executed[], at: number, register: Register): number {
  for (let before = at - 1; before >= 0; before--) {
    const { word, cell } = run[before]
    if (register === 'M' ? cell === run[at].a : writes(word, register)) return before
  }
  return -1
}

const writes = (word: number, register: 'A' | 'D'): boolean =>
  isAInstruction(word) ? register === 'A' : (word & (register === 'A' ? WRITES_A : WRITES_D)) !== 0

/**
 * From the instruction at `at`, whose result is wrong, back through copies and wrong inputs to the
 * one that made a wrong value out of right ones.
 */
export function followBack(
  run: Executed[],
  at: number,
  isRight: (value: number) => boolean,
): number {
  for (;;) {
    const executed = run[at]
    const source = inputsOf(executed)
      .filter((register) => isCopy(executed) || !isRight(valueIn(executed, register)))
      .map((register) => sourceOf(run, at, register))
      .find((before) => before >= 0 && (isCopy(executed) || !isAInstruction(run[before].word)))
    if (source === undefined) return at
    at = source
  }
}
