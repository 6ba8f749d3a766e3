import { JUMPS } from '@nandpack/core'
import { type Encoder, Op } from './encoder.ts'
import { TAGS, WATCH_DISTANCES } from './layout.ts'
import type { Address, Condition, Guard, Operand, Store } from './region.ts'

const COMPARISONS: Record<string, number> = {
  JGT: Op.gt,
  JEQ: Op.eq,
  JGE: Op.ge,
  JLT: Op.lt,
  JNE: Op.ne,
  JLE: Op.le,
}

export function emitOperand(out: Encoder, { term: { parts, offset }, wraps }: Operand): void {
  // Starting from a part that is added saves a negation.
  const first = parts.find(([, factor]) => factor === 1)
  if (first) out.get(first[0].local)
  else out.const(offset)
  for (const part of parts) {
    if (part === first) continue
    const [{ local }, factor] = part
    out.get(local)
    if (Math.abs(factor) !== 1) out.const(Math.abs(factor)).op(Op.mul)
    out.op(factor > 0 ? Op.add : Op.sub)
  }
  if (first && offset !== 0) out.const(offset).op(Op.add)
  if (wraps) out.op(Op.extend16)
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

function emitTag(out: Encoder, address: Operand): Encoder {
  emitOperand(out, { ...address, wraps: false })
  return out.const(0xffff).op(Op.and).const(1).op(Op.shl).access(Op.load16Signed, TAGS)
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
      emitTag(out, condition.a).const(0).op(Op.lt)
      if (!condition.origin) break
      emitTag(out, condition.origin).const(0).op(Op.ne)
      emitTag(out, condition.origin)
      emitTag(out, condition.a).op(Op.ne).op(Op.and).op(Op.or)
      break
    case 'crosses':
      emitOperand(out, condition.from)
      out.const(condition.limit).op(Op.le)
      emitOperand(out, condition.to)
      out.const(condition.limit).op(Op.gt).op(Op.and)
  }
}
