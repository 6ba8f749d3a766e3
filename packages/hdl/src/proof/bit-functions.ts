import { type Gate, Op } from '../netlist/gates.ts'
import type { Netlist } from '../netlist/netlist.ts'
import type { Bit, Decisions } from './decisions.ts'

/** A word's bits, the lowest first. */
export type Bits = Bit[]

/**
 * Variables for words of these widths. Narrow words are controls and come first; then the wide
 * ones take turns, from the highest bit down. That keeps adders and multiplexers small.
 */
export function variablesFor(decisions: Decisions, widths: number[]): Bits[] {
  const words = widths.map((width) => new Array<Bit>(width))
  const widest = Math.max(...widths)
  const controls = words.filter(({ length }) => length < widest).map((word) => [word])
  for (const group of [...controls, words.filter(({ length }) => length === widest)]) {
    for (let bit = (group[0]?.length ?? 0) - 1; bit >= 0; bit--) {
      for (const word of group) word[bit] = decisions.variable()
    }
  }
  return words
}

export const isPlainLogic = ({ memories, banks, gates, clock }: Netlist): boolean =>
  memories.length === 0 && banks.length === 0 && !gates.some(({ args }) => args.includes(clock))

/** The function of each bit of each gate, by `id`. The netlist must be `isPlainLogic`. */
export function bitFunctions(
  decisions: Decisions,
  netlist: Netlist,
  inputs: Bits[],
  registers: Bits[],
): Bits[] {
  const functions: Bits[] = []
  for (const [index, { id }] of netlist.inputs.entries()) functions[id] = inputs[index]
  for (const [index, { out }] of netlist.registers.entries()) functions[out.id] = registers[index]
  for (const gate of netlist.gates) {
    if (gate.op === Op.source) continue
    functions[gate.id] = bitsOf(
      decisions,
      gate,
      gate.args.map(({ id }) => functions[id]),
    )
  }
  return functions
}

function bitsOf(decisions: Decisions, { op, width, value }: Gate, [a, b, c]: Bits[]): Bits {
  switch (op) {
    case Op.constant:
      return Array.from({ length: width }, (_, bit) => (value >> bit) & 1)
    case Op.and:
      return a.map((bit, index) => decisions.and(bit, b[index]))
    case Op.or:
      return a.map((bit, index) => decisions.or(bit, b[index]))
    case Op.xor:
      return a.map((bit, index) => decisions.xor(bit, b[index]))
    case Op.mux:
      return b.map((bit, index) => decisions.choose(a[0], c[index], bit))
    case Op.any:
      return [a.reduce((all, bit) => decisions.or(all, bit))]
    case Op.slice:
      return a.slice(value, value + width)
    case Op.join:
      return [...a, ...b]
    default: {
      let carry = 0
      return a.map((bit, index) => {
        const differ = decisions.xor(bit, b[index])
        const sum = decisions.xor(differ, carry)
        carry = decisions.choose(differ, carry, bit)
        return sum
      })
    }
  }
}
