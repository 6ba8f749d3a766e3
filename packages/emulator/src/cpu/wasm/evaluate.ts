import { ADD, NOT_OUT, NOT_X, NOT_Y, ZERO_X, ZERO_Y } from '@nandpack/core'
import { JUST_X, JUST_Y } from '../machine.ts'
import type { Path } from './path.ts'
import { add, constant, equal, isConstant, not, type Term, termOf } from './term.ts'

const ZERO = constant(0)
const ONES = constant(-1)

/** The ALU on terms. */
export function evaluate(path: Path, control: number, x: Term, y: Term): Term {
  if ((control & 63) === JUST_X) return x
  if ((control & 63) === JUST_Y) return y
  const left = input(x, control & ZERO_X, control & NOT_X)
  const right = input(y, control & ZERO_Y, control & NOT_Y)
  let out: Term
  if (control & ADD) out = sumOf(path, left, right)
  else if (control & NOT_X && control & NOT_Y) out = not(bitwise(path, 'or', not(left), not(right)))
  else out = bitwise(path, 'and', left, right)
  return control & NOT_OUT ? not(out) : out
}

/** The same value as one variable. */
export function materialize(path: Path, term: Term): Term {
  const value = path.operand(term)
  const variable = path.newVariable()
  path.block.push({ kind: 'let', variable, value })
  return termOf(variable)
}

export function sumOf(path: Path, left: Term, right: Term): Term {
  const sum = add(left, right)
  if (sum) return sum
  return left.y
    ? sumOf(path, materialize(path, left), right)
    : sumOf(path, left, materialize(path, right))
}

function input(term: Term, zero: number, invert: number): Term {
  if (zero) return invert ? ONES : ZERO
  return invert ? not(term) : term
}

function bitwise(path: Path, operator: 'and' | 'or', x: Term, y: Term): Term {
  if (isConstant(x) && isConstant(y)) {
    return constant(operator === 'and' ? x.offset & y.offset : x.offset | y.offset)
  }
  const neutral = operator === 'and' ? ONES : ZERO
  const absorbing = operator === 'and' ? ZERO : ONES
  if (equal(x, neutral) || equal(y, absorbing)) return y
  if (equal(y, neutral) || equal(x, absorbing) || equal(x, y)) return x
  const variable = path.newVariable()
  path.block.push({ kind: 'bitwise', variable, operator, x: path.operand(x), y: path.operand(y) })
  return termOf(variable)
}
