/** A netlist as a WebAssembly loop, of one clock cycle a lap, with every gate in a local. */
import { Encoder, encodeModule, instantiate, WasmOp as Wasm } from '@nandpack/emulator'
import { maskOf } from '../design/design.ts'
import { type Gate, Op } from '../netlist/gates.ts'
import { coneOf, type Netlist, storedGates } from '../netlist/netlist.ts'

/** Engines allow a function 50,000 locals. */
const MOST_GATES = 40_000
/** An engine swaps in its optimised code only between calls, so they are kept short. */
export const MOST_CYCLES_A_CALL = 32_768
const PAGE = 65_536
/** The parameters: the cycles left, and where the next row of the trace goes. */
const [CYCLES, TRACE, FIRST_GATE] = [0, 1, 2]

const BINARY: Record<number, number> = {
  [Op.and]: Wasm.and,
  [Op.or]: Wasm.or,
  [Op.xor]: Wasm.xor,
  [Op.add]: Wasm.add,
}

export interface ClockedCode {
  /** As the evaluator's. Only those of inputs and registers are read and written. */
  values: Int32Array
  /** All the memories, each at its offset. */
  words: Uint16Array
  /** For each cycle of the last call, the values that the traced gates had before the clock. */
  trace: Int32Array
  run(cycles: number): void
}

/** Undefined where the netlist has banks or is too large, or the host has no WebAssembly. */
export function compileClocked(
  netlist: Netlist,
  offsets: number[],
  wordCount: number,
  traced: Gate[],
): ClockedCode | undefined {
  const { gates, registers, memories, banks } = netlist
  if (banks.length > 0 || gates.length > MOST_GATES) return undefined
  const traceStart = gates.length * 4
  const traceLength = traced.length * MOST_CYCLES_A_CALL
  const wordsStart = traceStart + traceLength * 4
  const starts = offsets.map((offset) => wordsStart + offset * 2)

  const code = new Encoder()
  const get = ({ op, id, value }: Gate): Encoder =>
    op === Op.constant ? code.const(value) : code.get(FIRST_GATE + id)
  const cone = coneOf(netlist, [
    ...storedGates(netlist),
    ...registers.map(({ out }) => out),
    ...traced,
  ])
  for (const { op, id } of cone) {
    if (op === Op.source)
      code
        .const(0)
        .access(Wasm.load, id * 4)
        .set(FIRST_GATE + id)
  }

  const lap = code.open(Wasm.loop)
  for (const gate of cone) {
    if (gate.op <= Op.source) continue
    emitGate(code, gate, get, starts)
    code.set(FIRST_GATE + gate.id)
  }
  for (const [column, gate] of traced.entries()) {
    code.get(TRACE)
    get(gate).access(Wasm.store, column * 4)
  }
  if (traced.length > 0)
    code
      .get(TRACE)
      .const(traced.length * 4)
      .op(Wasm.add)
      .set(TRACE)
  for (const [index, { address, data, load }] of memories.entries()) {
    get(load).open(Wasm.if)
    get(address).const(1).op(Wasm.shl)
    get(data).access(Wasm.store16, starts[index]).close()
  }
  // One register may feed another directly, so all are read before any is set.
  for (const { next } of registers) get(next)
  for (const { out } of registers.toReversed()) code.set(FIRST_GATE + out.id)
  code.get(CYCLES).const(1).op(Wasm.sub).set(CYCLES).get(CYCLES).open(Wasm.if)
  code.branch(lap).close().close()

  for (const { out } of registers)
    code
      .const(0)
      .get(FIRST_GATE + out.id)
      .access(Wasm.store, out.id * 4)
  code.const(0)

  const exports = instantiate(encodeModule([code], Math.ceil((wordsStart + wordCount * 2) / PAGE)))
  if (!exports) return undefined
  const { buffer } = exports.memory
  return {
    values: new Int32Array(buffer, 0, gates.length),
    words: new Uint16Array(buffer, wordsStart, wordCount),
    trace: new Int32Array(buffer, traceStart, traceLength),
    run: (cycles) => void exports.run(cycles, traceStart),
  }
}

function emitGate(code: Encoder, gate: Gate, get: (gate: Gate) => Encoder, starts: number[]): void {
  const { op, width, value } = gate
  const [a, b, c] = gate.args
  get(op === Op.mux ? c : a)
  if (op in BINARY) {
    get(b).op(BINARY[op])
    if (op === Op.add) code.const(maskOf(width)).op(Wasm.and)
  } else if (op === Op.mux) {
    get(b)
    get(a).op(Wasm.select)
  } else if (op === Op.any) {
    code.const(0).op(Wasm.ne)
  } else if (op === Op.slice) {
    code.const(value).op(Wasm.shrUnsigned)
    if (value + width < a.width) code.const(maskOf(width)).op(Wasm.and)
  } else if (op === Op.join) {
    get(b).const(value).op(Wasm.shl).op(Wasm.or)
  } else {
    code.const(1).op(Wasm.shl).access(Wasm.load16, starts[value])
  }
}
