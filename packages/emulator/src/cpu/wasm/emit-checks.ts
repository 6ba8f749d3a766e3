import { KBD } from '@nandpack/core'
import { type Encoder, type Label, Op } from './encoder.ts'
import { Flag, type Layout, Local, TAGS } from './layout.ts'

/** Turns the address on the stack into its tag. */
export const emitTag = (out: Encoder): Encoder =>
  out.const(0xffff).op(Op.and).shift(1).access(Op.load16Signed, TAGS)

/** Makes the interpreter leave wherever `needsInspection` may hold at `pc`. It uses two locals. */
export function emitCheck(
  out: Encoder,
  layout: Layout,
  leave: Label,
  origin: number,
  spare: number,
): void {
  const ifHas = (flag: number): Label =>
    out.get(Local.pc).access(Op.load8, layout.flags).const(flag).op(Op.and).open(Op.if)
  const field = (index: number): Encoder =>
    out
      .get(Local.pc)
      .shift(3)
      .access(Op.load16Signed, layout.checks + 2 * index)

  ifHas(Flag.checked)
  out.const(0).set(origin)
  ifHas(Flag.based)
  field(2).tee(spare).const(0).op(Op.ge).open(Op.if)
  out.get(spare).shift(2).access(Op.load, 0).set(origin).close()
  field(3).get(origin).op(Op.add).tee(spare).const(KBD).op(Op.gtUnsigned).branchIf(leave)
  out.get(spare).shift(2).access(Op.load, 0).set(origin).close()

  field(0).get(Local.a).op(Op.le)
  field(1).get(Local.a).op(Op.ge).op(Op.and).get(origin).op(Op.eqz).op(Op.and).branchIf(leave)
  ifHas(Flag.tagged)
  emitTag(out.get(Local.a)).tee(spare).const(0).op(Op.lt).branchIf(leave)
  emitTag(out.get(origin)).tee(origin).get(spare).op(Op.ne).const(0).get(origin).op(Op.select)
  out.branchIf(leave).close().close()
}
