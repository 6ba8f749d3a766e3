import { JUMPS } from '@nandpack/core'
import { emitTag } from './emit-checks.ts'
import { type Encoder, Op } from './encoder.ts'
import { WATCH_DISTANCES } from './layout.ts'
import type { Address, Condition, Guard, Operand, Store } from './region.ts'
import type { Variable } from './term.ts'

const COMPARISONS: Record<string, number> = {
  JGT: Op.gt,
  JEQ: Op.eq,
  JGE: Op.ge,
  JLT: Op.lt,
  JNE: Op.ne,
  JLE: Op.le,
}

export function emitOperand(out: Encoder, { term, wraps }: Operand): void {
  const { offset, x, xFactor, y, yFactor } = term
  // Starting from a variable that is added saves a negation.
  const first = xFactor === 1 ? x : yFactor === 1 ? y : undefined
  if (first) out.get(first.local)
  else out.const(offset)
  if (x && x !== first) emitAddend(out, x, xFactor)
  if (y && y !== first) emitAddend(out, y, yFactor)
  if (first && offset !== 0) out.const(offset).op(Op.add)
  if (wraps) out.op(Op.extend16)
}

function emitAddend(out: Encoder, { local }: Variable, factor: number): void {
  out.get(local)
  if (Math.abs(factor) !== 1) out.const(Math.abs(factor)).op(Op.mul)
  out.op(factor > 0 ? Op.add : Op.sub)
}

/**
 * The value of a guard's variable at which its pointer is 0. Immediate offsets cannot be negative,
 * but where none would be, leaving out the subtraction shortens each step along a linked list.
 */
export function originOf({ min, looksBack }: Guard): number {
  return min >= 0 && !looksBack ? 0 : min
}

/** Pushes part of an address, and gives the rest. */
function emitAddress(out: Encoder, { guard, offset }: Address, table: number): number {
  // V8 takes quadratic time over many accesses with one immediate offset, so constants use none.
  if (guard) out.get(guard.pointer.local)
  else out.const(table + offset * 4)
  return guard ? table + (originOf(guard) + offset) * 4 : 0
}

export function emitLoad(out: Encoder, address: Address, table = 0): void {
  out.access(Op.load, emitAddress(out, address, table))
}

export function emitStore(out: Encoder, { address, value }: Store): void {
  const offset = emitAddress(out, address, 0)
  emitOperand(out, value)
  out.access(Op.store, offset)
}

function emitTagOf(out: Encoder, address: Operand): Encoder {
  emitOperand(out, { ...address, wraps: false })
  return emitTag(out)
}

export function emitCondition(out: Encoder, condition: Condition): void {
  switch (condition.kind) {
    case 'sign':
      emitOperand(out, condition.value)
      out.const(0).op(COMPARISONS[JUMPS[condition.jump]])
      break
    case 'watched':
      emitLoad(out, condition.address, WATCH_DISTANCES)
      out.const(condition.span).op(Op.le)
      break
    case 'low':
      emitOperand(out, condition.a)
      out.const(condition.min).op(Op.sub)
      out.const(condition.max - condition.min).op(Op.leUnsigned)
      if (!condition.origin) break
      emitOperand(out, condition.origin)
      out.const(0).op(Op.eq).op(Op.and)
      break
    case 'tagged':
      emitTagOf(out, condition.a).const(0).op(Op.lt)
      if (!condition.origin) break
      emitTagOf(out, condition.origin).const(0).op(Op.ne)
      emitTagOf(out, condition.origin)
      emitTagOf(out, condition.a).op(Op.ne).op(Op.and).op(Op.or)
      break
    case 'crosses':
      emitOperand(out, condition.from)
      out.const(condition.limit).op(Op.le)
      emitOperand(out, condition.to)
      out.const(condition.limit).op(Op.gt).op(Op.and)
  }
}
