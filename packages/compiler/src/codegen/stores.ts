/** Selection of the instructions that store a value. */
import { MAX_LITERAL } from '@nandpack/core'
import { plus } from '../ir/build.ts'
import type { Expression, Load, Place } from '../ir/expression.ts'
import { baseOf, isConstant, isFreeConstant, isVolatile, same } from '../ir/inspect.ts'
import { binaryNode, constant, load } from '../ir/node.ts'
import {
  costNow,
  IMPOSSIBLE,
  operandCost,
  PARKING_COST,
  SHORT_WALK,
  valueCost,
  walkCost,
} from './costs.ts'
import type { Emitter } from './emitter.ts'
import { offsetFrom } from './held.ts'
import { compute, point, toD, withD } from './values.ts'
import { operand, plusOne, pointWithoutD } from './walk.ts'

/** The last instruction's computation, and what it needs in D. */
interface Ending {
  computation: string
  input?: Expression
}

/** Volatile loads in the place's address come before those in the value. */
export function store(out: Emitter, place: Place, value: Expression): void {
  if (same(place, value)) return
  const updating = update(place, value)
  const isAtHand = updating?.input && offsetFrom(out.d, value) === 0
  const ending = updating && !isAtHand ? updating : { computation: '', input: value }
  if (!ending.input || isFreeConstant(value)) {
    point(out, place)
    out.store(place, ending.computation || compute(out, value), value)
  } else if (
    place.kind !== 'load' ||
    (!isVolatile(place.operand) && walkCost(place.operand) <= SHORT_WALK)
  ) {
    storeByWalking(out, place, value, ending)
  } else {
    storeThroughAddress(out, place, value, ending, ending.input)
  }
}

/** A value that is the place's own, changed by one operation, needs no load: `M=D+M`. */
function update(place: Place, value: Expression): Ending | undefined {
  const isOwn = (part: Expression): boolean =>
    place.kind === 'load' && part.kind === 'load'
      ? same(place.operand, part.operand)
      : same(place, part)
  if (value.kind === 'neg' || value.kind === 'not') {
    return isOwn(value.operand) ? { computation: value.kind === 'neg' ? '-M' : '!M' } : undefined
  }
  if (!('left' in value) || value.kind === 'compare') return undefined
  const { kind, left, right } = value
  if (kind === 'multiply') {
    const isDoubled = right.offset === 2 && same(place, left)
    return isDoubled ? { computation: 'D+M', input: left } : undefined
  }
  if (isOwn(left)) {
    if (kind === 'add' && isConstant(right) && isFreeConstant(right)) {
      return { computation: plusOne('M', right.value) }
    }
    return { computation: kind === 'sub' ? 'M-D' : withD(kind, 'M'), input: right }
  }
  return isOwn(right) ? { computation: withD(kind, 'M'), input: left } : undefined
}

/** Loads D, and gives the computation that is left for when A points at the place. */
function prepare(out: Emitter, value: Expression, { computation, input = value }: Ending): string {
  if (computation) {
    toD(out, input)
    return computation
  }
  if (offsetFrom(out.last, value) === 0) toD(out, value)
  const last = compute(out, value)
  if (!/[AM]/.test(last)) return last
  out.set('D', last, value)
  return 'D'
}

function storeByWalking(out: Emitter, place: Place, value: Expression, ending: Ending): void {
  const computation = prepare(out, value, ending)
  pointWithoutD(out, place)
  out.store(place, computation, value)
}

function storeThroughAddress(
  out: Emitter,
  place: Load,
  value: Expression,
  ending: Ending,
  input: Expression,
): void {
  const address = place.operand
  const isUpdate = ending.computation !== ''
  const isOrdered = isVolatile(address) && isVolatile(input)
  const loading = costNow(out, input)
  const pointing = Math.min(
    operandCost(place),
    loading === 0 ? Math.abs(offsetFrom(out.a, address)) : IMPOSSIBLE,
  )
  const walking = isOrdered ? IMPOSSIBLE : loading + pointing
  const parking = costNow(out, address) + PARKING_COST + 1 + valueCost(input)
  const isLiteral = isConstant(value) && Math.abs(value.value) <= MAX_LITERAL
  const summing = isLiteral
    ? costNow(out, plus(address, value.value)) + 2
    : isUpdate || isVolatile(value) || isConstant(value)
      ? IMPOSSIBLE
      : Math.min(costNow(out, address) + 2, isSumNear(out, address, value) ? 3 : IMPOSSIBLE) +
        operandCost(value)
  if (walking <= Math.min(parking, summing)) {
    storeByWalking(out, place, value, ending)
  } else if (summing <= parking) {
    storeBySumming(out, place, address, value)
  } else {
    toD(out, address)
    out.withParkedD((scratch) => {
      const computation = prepare(out, value, ending)
      pointWithoutD(out, load(scratch))
      out.store(place, computation, value)
    })
  }
}

/** With address + value in D, one subtraction gives the address and another the value. */
function storeBySumming(out: Emitter, place: Place, address: Expression, value: Expression): void {
  if (isConstant(value)) {
    toD(out, plus(address, value.value))
    out.at(Math.abs(value.value))
    out.set('A', value.value > 0 ? 'D-A' : 'D+A', address)
  } else if (isSumNear(out, address, value)) {
    toD(out, sumOf(address, value))
    out.set('A', `D-${operand(out, value)}`, address)
  } else {
    toD(out, address)
    const y = operand(out, value)
    out.set('D', `D+${y}`, sumOf(address, value))
    out.set('A', `D-${y}`, address)
  }
  out.store(place, 'D-A', value)
}

/** In this form, the sums for one value and nearby addresses differ only in their offsets. */
function sumOf(address: Expression, value: Expression): Expression {
  return plus(binaryNode('add', baseOf(address) ?? constant(0), value), address.offset)
}

function isSumNear(out: Emitter, address: Expression, value: Expression): boolean {
  return Math.abs(offsetFrom(out.d, sumOf(address, value))) <= MAX_LITERAL
}
