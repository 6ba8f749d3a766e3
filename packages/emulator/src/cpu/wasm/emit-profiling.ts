import { IN_SHARED_CODE } from '../profiler.ts'
import { emitCount } from './emit-jumps.ts'
import { type Encoder, Op } from './encoder.ts'
import { type Layout, Local, registerAddress } from './layout.ts'
import type { Arrival, Exit } from './region.ts'

const PLACE = registerAddress('place')
const LOGGED = registerAddress('logged')

/** `emitArrival` pushes the arrival, which is `cycle` cycles from now. */
function emitLog(out: Encoder, { log }: Layout, emitArrival: () => unknown, cycle: number): void {
  out.load(LOGGED)
  emitArrival()
  out.access(Op.store, log)
  out
    .load(LOGGED)
    .get(Local.fuel)
    .const(cycle)
    .op(Op.sub)
    .access(Op.store, log + 4)
  out.const(LOGGED).load(LOGGED).const(8).op(Op.add).access(Op.store, 0)
}

export function emitArrival(
  out: Encoder,
  layout: Layout,
  { arrival, cycle, unless }: Arrival,
): void {
  if (unless) {
    out.load(PLACE).const(unless.mask).op(Op.and)
    out.const(unless.place).op(Op.ne).open(Op.if)
  }
  emitLog(out, layout, () => out.const(arrival), cycle)
  if (unless) out.close()
}

/** Brings the profiler's place up to date at the end of a compiled path. */
export function emitPlace(out: Encoder, { inFunction, inSharedCode }: Exit): void {
  out.const(PLACE)
  if (inFunction === undefined) out.load(PLACE)
  else out.const(inFunction)
  if (inSharedCode) out.const(IN_SHARED_CODE).op(Op.or)
  out.access(Op.store, 0)
}

/** Does what `Profiler.record` would for the instruction at `pc`. It uses one local. */
export function emitProfileStep(out: Encoder, layout: Layout, arrival: number): void {
  const owner = (): Encoder => out.get(arrival).const(1).op(Op.shrUnsigned)
  emitCount(out, () => out.get(Local.pc).shift(3), layout.counts)
  out.get(Local.pc).shift(2).access(Op.load, layout.places).tee(arrival)
  out.const(0).op(Op.lt).open(Op.if)
  out.const(PLACE).load(PLACE).const(IN_SHARED_CODE).op(Op.or).access(Op.store, 0).op(Op.else)
  owner().load(PLACE).op(Op.ne).open(Op.if)
  out.const(PLACE)
  owner().access(Op.store, 0)
  emitLog(out, layout, () => out.get(arrival), 0)
  out.close().close()
}
