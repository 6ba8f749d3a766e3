import { toWord } from '@nandpack/core'

/** A signed 16-bit value that is known only at run time, and the WebAssembly local that holds it. */
export interface Variable {
  readonly local: number
}

/**
 * A value as the compiler knows it: `toWord(offset + x × xFactor + y × yFactor)`. Negation and `!`
 * are linear too, so most of the ALU's work folds away and is done only where a result is needed.
 * There is a `y` only if there is an `x`. A longer sum would be worked out again at each use.
 */
export interface Term {
  readonly offset: number
  readonly x: Variable | undefined
  readonly xFactor: number
  readonly y: Variable | undefined
  readonly yFactor: number
}

export interface Range {
  min: number
  max: number
}

export const ANY_WORD: Readonly<Range> = { min: -0x8000, max: 0x7fff }

/** The factors are words. */
function sum(offset: number, x?: Variable, xFactor = 0, y?: Variable, yFactor = 0): Term {
  if (xFactor === 0 && yFactor !== 0) return sum(offset, y, yFactor)
  return {
    offset: (offset << 16) >> 16,
    x: xFactor === 0 ? undefined : x,
    xFactor,
    y: yFactor === 0 ? undefined : y,
    yFactor,
  }
}

export const constant = (value: number): Term => sum(value)
export const termOf = (variable: Variable): Term => sum(0, variable, 1)
export const isConstant = (term: Term): boolean => term.x === undefined

/** The variable of a term that is just `variable + offset`. */
export const baseOf = ({ x, xFactor, y }: Term): Variable | undefined =>
  xFactor === 1 && y === undefined ? x : undefined

export function plus(term: Term, amount: number): Term {
  return amount === 0 ? term : sum(term.offset + amount, term.x, term.xFactor, term.y, term.yFactor)
}

export function times({ offset, x, xFactor, y, yFactor }: Term, factor: number): Term {
  return sum(offset * factor, x, toWord(xFactor * factor), y, toWord(yFactor * factor))
}

export function not({ offset, x, xFactor, y, yFactor }: Term): Term {
  return sum(~offset, x, toWord(0 - xFactor), y, toWord(0 - yFactor))
}

/** Undefined if the sum would have more than two variables. */
export function add(left: Term, right: Term): Term | undefined {
  if (right.x === undefined) return plus(left, right.offset)
  if (left.x === undefined) return plus(right, left.offset)
  const first = addVariable(plus(left, right.offset), right.x, right.xFactor)
  return first && right.y ? addVariable(first, right.y, right.yFactor) : first
}

function addVariable(term: Term, variable: Variable, factor: number): Term | undefined {
  const { offset, x, xFactor, y, yFactor } = term
  if (x === variable) return sum(offset, x, toWord(xFactor + factor), y, yFactor)
  if (y && y !== variable) return undefined
  return sum(offset, x, xFactor, variable, toWord(yFactor + factor))
}

export function equal(one: Term, other: Term): boolean {
  if (one.offset !== other.offset || one.x !== other.x || one.y !== other.y) return false
  return one.xFactor === other.xFactor && one.yFactor === other.yFactor
}

/** `term` where `variable` is known to be `value`. */
export function substitute(term: Term, variable: Variable, value: number): Term {
  const { offset, x, xFactor, y, yFactor } = term
  if (x === variable) return sum(offset + xFactor * value, y, yFactor)
  return y === variable ? sum(offset + yFactor * value, x, xFactor) : term
}

/** Whether the sum can leave 16 bits, and so has to be cut back. */
export function mayWrap({ offset, xFactor, yFactor }: Term, x: Range, y: Range): boolean {
  const xLow = xFactor * (xFactor > 0 ? x.min : x.max)
  const xHigh = xFactor * (xFactor > 0 ? x.max : x.min)
  const min = offset + xLow + yFactor * (yFactor > 0 ? y.min : y.max)
  const max = offset + xHigh + yFactor * (yFactor > 0 ? y.max : y.min)
  return min < ANY_WORD.min || max > ANY_WORD.max
}
