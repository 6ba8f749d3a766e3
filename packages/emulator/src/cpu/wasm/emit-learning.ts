/** How the interpreter keeps the tables that `History` reads. */
import { MAX_LITERAL } from '@nandpack/core'
import { JUMP_MASK } from '../machine.ts'
import { type Encoder, Op } from './encoder.ts'
import { HOT, type Layout, Local, MAX_HOT, PAGE_ZONES, registerAddress } from './layout.ts'

/** Adds one to a table's entry for the address in a local. */
export function emitTally(out: Encoder, table: number, address: number): void {
  out.get(address).shift(2).get(address).shift(2).access(Op.load, table)
  out.const(1).op(Op.add).access(Op.store, table)
}

/** Counts an arrival at `pc`, and now and then tells the host that it is hot. It uses two locals. */
export function emitNoteArrival(out: Encoder, { arrivals }: Layout, at: number, n: number): void {
  const hotCount = registerAddress('hotCount')
  out.get(Local.pc).shift(2).tee(at).get(at).access(Op.load, arrivals)
  out.const(1).op(Op.add).tee(n).access(Op.store, arrivals)
  out.get(n).load(registerAddress('hotMask')).op(Op.and).op(Op.eqz).open(Op.if)
  out
    .load(hotCount)
    .tee(n)
    .const(MAX_HOT - 1)
    .op(Op.and)
    .shift(2)
  out.get(Local.pc).access(Op.store, HOT)
  out.const(hotCount).get(n).const(1).op(Op.add).access(Op.store, 0).close()
}

/** Notes that the instruction at `pc` uses the cell in the local `at`. It uses one more. */
export function emitNoteAccess(out: Encoder, layout: Layout, at: number, known: number): void {
  const { zones, onlyCells } = layout
  out.get(Local.pc).shift(1).access(Op.load16, onlyCells).tee(known)
  out.get(at).const(1).op(Op.add).op(Op.ne).open(Op.if)
  out.get(Local.pc).shift(1).const(-1).get(at).const(1).op(Op.add).get(known).op(Op.select)
  out.access(Op.store16, onlyCells)
  out.get(Local.pc).get(Local.pc).access(Op.load8, zones)
  out.get(at).const(8).op(Op.shrUnsigned).access(Op.load8, PAGE_ZONES)
  out.op(Op.or).access(Op.store8, zones).close()
}

/** The locals that describe a jump, and two to work in. */
interface Jump {
  site: number
  a: number
  spare: [number, number]
}

/** After a jump to `pc`, notes where it led, unless a literal just before it said so. */
export function emitLearning(out: Encoder, layout: Layout, jump: Jump): void {
  const { site } = jump
  const lastTarget = registerAddress('lastTarget')
  out
    .get(site)
    .shift(1)
    .access(Op.load16, layout.words - 2)
  out.const(MAX_LITERAL).op(Op.gt).open(Op.if)
  out.get(Local.pc).shift(2).get(site).const(1).op(Op.add).access(Op.store, layout.computedFrom)
  emitPrediction(out.get(site), layout.bySite, jump)
  emitPrediction(out.load(lastTarget), layout.byLastTarget, jump)
  out.const(lastTarget).get(Local.pc).access(Op.store, 0).close()
}

/** Keeps a `Predictor`'s entry for the clue on the stack. */
function emitPrediction(out: Encoder, table: number, { a, spare: [at, isRight] }: Jump): void {
  const count = (offset: number, comparison: number): void => {
    out
      .get(at)
      .get(at)
      .access(Op.load8, table + offset)
    out
      .get(isRight)
      .const(0)
      .op(comparison)
      .op(Op.add)
      .access(Op.store8, table + offset)
  }
  out.shift(2).tee(at).access(Op.load16, table).get(a).const(JUMP_MASK).op(Op.and).op(Op.eq)
  out.set(isRight).get(at).get(a).const(JUMP_MASK).op(Op.and).access(Op.store16, table)
  count(2, Op.ne)
  count(3, Op.eq)
  // Once either count has reached 128, both are halved.
  out
    .get(at)
    .access(Op.load16, table + 2)
    .tee(isRight)
    .const(0x8080)
    .op(Op.and)
    .open(Op.if)
  out.get(at).get(isRight).const(1).op(Op.shrUnsigned).const(0x7f7f).op(Op.and)
  out.access(Op.store16, table + 2).close()
}
