/** What the interpreter and compiled code both do to find the next function. */
import { JUMP_MASK } from '../machine.ts'
import { type Encoder, Op } from './encoder.ts'
import { ENTRIES, type Layout, Local } from './layout.ts'

/** Turns the value of A on the stack into the address that a jump leads to. */
export function emitTarget(out: Encoder, layout: Layout): Encoder {
  out.const(JUMP_MASK).op(Op.and)
  return layout.hasJumpTable ? out.shift(2).access(Op.load, layout.targets) : out
}

export const emitRegionAtPc = (out: Encoder): Encoder =>
  out.get(Local.pc).shift(1).access(Op.load16, ENTRIES)

export const emitRegisters = (out: Encoder): Encoder =>
  out.get(Local.a).get(Local.d).get(Local.fuel).get(Local.pc)

/** Adds one to the eight bytes at `offset` from an address, which `emitAddress` pushes. */
export function emitCount(out: Encoder, emitAddress: () => unknown, offset: number): void {
  emitAddress()
  emitAddress()
  out.access(Op.load64, offset).op(Op.const64).op(1).op(Op.add64).access(Op.store64, offset)
}
