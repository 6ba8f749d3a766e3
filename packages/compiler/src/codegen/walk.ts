/**
 * Selection in A alone, for an operand or an address that is needed while D is taken. We call it
 * walking, because A gets there by loads and steps of one: `@LCL A=M+1 A=A+1` for `local 2`.
 */
import type { Expression, Place } from '../ir/expression.ts'
import { isInMemory } from '../ir/inspect.ts'
import { shortcutCost, walkCost } from './costs.ts'
import type { Emitter } from './emitter.ts'
import { offsetFrom } from './held.ts'

const STEPS = { A: ['A-1', 'A', 'A+1'], D: ['D-1', 'D', 'D+1'], M: ['M-1', 'M', 'M+1'] }

/** The computation that moves a register one step in the direction of `offset`. */
export const plusOne = (register: keyof typeof STEPS, offset: number): string =>
  STEPS[register][Math.sign(offset) + 1]

/** Makes the value available as `A` or `M`, and says which. */
export function operand(out: Emitter, expression: Expression): 'A' | 'M' {
  if (isInMemory(expression) && offsetFrom(out.a, expression) !== 0) {
    pointWithoutD(out, expression)
    out.touch(expression)
    return 'M'
  }
  walk(out, expression)
  return 'A'
}

export function pointWithoutD(out: Emitter, place: Place): void {
  if (place.kind === 'cell') out.at(place.value)
  else walk(out, out.addressOf(place))
}

/** Puts the value in A. */
function walk(out: Emitter, expression: Expression): void {
  if (offsetFrom(out.last, expression) === 0) {
    out.widenLast('A')
    return
  }
  const shortcut = shortcutCost(out, expression)
  if (shortcut < walkCost(expression)) {
    takeShortcut(out, expression, shortcut)
  } else if (expression.kind === 'constant') {
    const { value } = expression
    if (value !== -1) out.at(value < 0 ? ~value : value)
    if (value < 0) out.set('A', value === -1 ? '-1' : '!A', expression)
  } else if (isInMemory(expression)) {
    out.set('A', operand(out, expression), expression)
  } else if ('operand' in expression) {
    const sign = expression.kind === 'neg' ? '-' : '!'
    out.set('A', `${sign}${operand(out, expression.operand)}`, expression)
  } else {
    step(out, operand(out, expression.left), expression.offset, expression)
  }
}

function takeShortcut(out: Emitter, expression: Expression, cost: number): void {
  const fromA = offsetFrom(out.a, expression)
  const fromLast = offsetFrom(out.last, expression)
  if (Math.abs(fromA) === cost) {
    step(out, 'A', fromA, expression)
  } else if (Math.abs(fromLast) === cost) {
    out.widenLast('A')
    step(out, 'A', fromLast, expression)
  } else {
    out.set('A', offsetD(out, offsetFrom(out.d, expression)), expression)
  }
}

/** The computation that gives D plus a constant of up to 15 bits. */
export function offsetD(out: Emitter, offset: number): string {
  if (Math.abs(offset) <= 1) return plusOne('D', offset)
  out.at(Math.abs(offset))
  return offset > 0 ? 'D+A' : 'D-A'
}

function step(out: Emitter, from: 'A' | 'M', offset: number, result: Expression): void {
  for (let left = Math.abs(offset); left > 0; left--, from = 'A') {
    out.set('A', plusOne(from, offset), left === 1 ? result : undefined)
  }
}
