/**
 * An interpreter in WebAssembly. It runs at full speed from its first cycle, which JavaScript does
 * not, trades control with compiled regions by tail calls, and keeps the `History` that steers the
 * compiler. It returns to the host before anything that `step` must decide.
 */
import {
  ADD,
  JUMP_ALWAYS,
  JUMP_NEGATIVE,
  JUMP_POSITIVE,
  JUMP_ZERO,
  KBD,
  MAX_LITERAL,
  NOT_OUT,
  NOT_X,
  NOT_Y,
  READS_M,
  WRITES_A,
  WRITES_D,
  WRITES_M,
  ZERO_X,
  ZERO_Y,
} from '@nandpack/core'
import { JUST_X, JUST_Y } from '../machine.ts'
import { emitCheck } from './emit-checks.ts'
import { emitRegionAtPc, emitRegisters, emitTarget } from './emit-jumps.ts'
import { emitLearning, emitNoteAccess, emitNoteArrival, emitTally } from './emit-learning.ts'
import { emitProfileStep } from './emit-profiling.ts'
import { Encoder, type Label, Op } from './encoder.ts'
import {
  ALU_MASKS,
  Flag,
  GATES,
  INTERPRET,
  type Layout,
  Local,
  registerAddress,
  WATCH_DISTANCES,
} from './layout.ts'

const { a: A, d: D, fuel: FUEL, pc: PC } = Local
/** `AT` is A without its sign, and `FLOOR` the fuel at which the allowance is spent. */
const [WORD, AT, OUT, FLOOR, X, Y] = [0, 1, 2, 3, 4, 5].map((index) => Local.firstFree + index)

/** The functions `ENTER` and `INTERPRET`. */
export const emitInterpreter = (layout: Layout): Encoder[] => [emitEnter(layout), emitLoop(layout)]

/** Goes on at `pc` in the best way that there is. */
function emitEnter(layout: Layout): Encoder {
  const out = new Encoder()
  emitRegionAtPc(out).tee(X).open(Op.if)
  emitHasFuel(out).open(Op.if)
  emitRegisters(out).get(X).tailCallByTable().close()
  out.load(registerAddress('goesOn')).open(Op.if)
  emitReturn(out).close().op(Op.else)
  emitNoteArrival(out, layout, X, Y)
  out.close()
  return emitRegisters(out).tailCall(INTERPRET + Number(layout.hasChecks))
}

/** Whether the region whose number is in `X` may be entered. */
const emitHasFuel = (out: Encoder): Encoder =>
  out.get(FUEL).get(X).shift(2).access(Op.load, GATES).op(Op.ge)

function emitReturn(out: Encoder): Encoder {
  for (const name of ['a', 'd', 'pc'] as const) {
    out.const(registerAddress(name)).get(Local[name]).access(Op.store, 0)
  }
  return out.get(FUEL).op(Op.return)
}

function emitLoop(layout: Layout): Encoder {
  const out = new Encoder()
  const allowance = registerAddress('allowance')
  const keepAllowance = (): Encoder =>
    out.const(allowance).get(FUEL).get(FLOOR).op(Op.sub).access(Op.store, 0)
  const count = (): void => {
    if (layout.isProfiled) emitProfileStep(out, layout, X)
    out.increase(FUEL, -1)
  }

  out.get(FUEL).load(allowance).op(Op.sub).set(FLOOR)
  const leave = out.open(Op.block)
  const next = out.open(Op.loop)
  // Twice over, so that a literal and the instruction after it take one turn of the loop.
  const computation = out.open(Op.block)
  for (let copy = 0; copy < 2; copy++) {
    out.get(FUEL).op(Op.eqz).branchIf(leave)
    out.get(PC).access(Op.load8, layout.flags).const(Flag.pauses).op(Op.and).branchIf(leave)
    out.get(PC).shift(1).access(Op.load16, layout.words).tee(WORD)
    out.const(MAX_LITERAL).op(Op.gt).branchIf(computation)
    count()
    out.get(WORD).set(A).increase(PC, 1)
  }
  out.branch(next).close()

  emitComputation(out, layout, leave)
  count()
  out.get(OUT).get(A).get(WORD).const(WRITES_A).op(Op.and).op(Op.select).set(A)
  out.get(OUT).get(D).get(WORD).const(WRITES_D).op(Op.and).op(Op.select).set(D)
  out.increase(PC, 1)
  out.get(WORD).const(JUMP_ALWAYS).op(Op.and).op(Op.eqz).branchIf(next)

  emitJump(out, layout)
  emitNoteArrival(out, layout, X, Y)
  emitRegionAtPc(out).tee(X).open(Op.if)
  emitHasFuel(out).open(Op.if)
  emitRegisters(keepAllowance()).get(X).tailCallByTable().close().close()
  out.get(FUEL).get(FLOOR).op(Op.gt).branchIf(next)
  out.close().close()
  return emitReturn(keepAllowance())
}

/** Leaves the result in `OUT`, and in M if it belongs there. */
function emitComputation(out: Encoder, layout: Layout, leave: Label): void {
  const ifHas = (bits: number): Label => out.get(WORD).const(bits).op(Op.and).open(Op.if)
  const isWatched = (): Encoder => out.get(AT).shift(2).access(Op.load, WATCH_DISTANCES).op(Op.eqz)

  out.get(A).tee(Y).const(0xffff).op(Op.and).set(AT)
  ifHas(READS_M | WRITES_M)
  emitNoteAccess(out, layout, AT, X)
  out.get(AT).const(KBD).op(Op.ge).open(Op.if)
  out.get(AT).const(KBD).op(Op.ne).get(WORD).const(WRITES_M).op(Op.and).op(Op.or).branchIf(leave)
  isWatched().branchIf(leave).close()
  if (layout.hasChecks) emitCheck(out, layout, leave, X, OUT)
  out.get(AT).shift(2).access(Op.load, 0).get(A)
  out.get(WORD).const(READS_M).op(Op.and).op(Op.select).set(Y).close()

  emitAlu(out)

  ifHas(WRITES_M)
  isWatched().branchIf(leave)
  out.get(AT).op(Op.eqz).get(OUT).load(registerAddress('stackLimit')).op(Op.gt).op(Op.and)
  out.branchIf(leave)
  out.get(AT).shift(2).get(OUT).access(Op.store, 0).close()
}

/** From D and `Y` to `OUT`. */
function emitAlu(out: Encoder): void {
  const done = out.open(Op.block)
  const passThrough = (control: number, input: number): void => {
    out
      .get(X)
      .const(control * 8)
      .op(Op.eq)
      .open(Op.if)
    out.get(input).set(OUT).branch(done).close()
  }
  const mask = (bit: number): Encoder =>
    out.get(X).access(Op.load8Signed, ALU_MASKS + Math.log2(bit))
  const input = (local: number, zero: number, invert: number): Encoder => {
    out.const(0).get(local)
    mask(zero).op(Op.select)
    return mask(invert).op(Op.xor)
  }
  // The control bits, as an offset into the masks.
  out.get(WORD).const(3).op(Op.shrUnsigned)
  out.const(0b111111000).op(Op.and).set(X)
  passThrough(JUST_Y, Y)
  passThrough(JUST_X, D)
  input(D, ZERO_X, NOT_X).tee(OUT)
  input(Y, ZERO_Y, NOT_Y).tee(Y).op(Op.add).get(OUT).get(Y).op(Op.and)
  mask(ADD).op(Op.select)
  mask(NOT_OUT).op(Op.xor).op(Op.extend16).set(OUT).close()
}

/** `pc` has already passed the instruction. */
function emitJump(out: Encoder, layout: Layout): void {
  out.get(PC).const(1).op(Op.sub).set(X)
  out.const(JUMP_NEGATIVE).const(JUMP_POSITIVE).const(JUMP_ZERO).get(OUT).op(Op.select)
  out.get(OUT).const(0).op(Op.lt).op(Op.select).get(WORD).op(Op.and).open(Op.if)
  emitTally(out, layout.taken, X)
  emitTarget(out.get(AT), layout).set(PC)
  emitLearning(out, layout, { site: X, a: AT, spare: [Y, OUT] })
  out.op(Op.else)
  emitTally(out, layout.passed, X)
  out.close()
}
