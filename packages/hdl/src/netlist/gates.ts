/** Gates that work on whole words. Each value has `width` bits, with zeros above them. */
import { maskOf } from '../design/design.ts'

export const Op = {
  constant: 0,
  /** Set from outside: one of the chip's inputs, the clock's level, or a register's content. */
  source: 1,
  /** Stands for `args[0]`, which is given later. Simplifying removes it. */
  wire: 2,
  and: 3,
  or: 4,
  xor: 5,
  add: 6,
  /** `args[1]` where `args[0]` is 0, and otherwise `args[2]`. */
  mux: 7,
  /** 1 where any bit is. */
  any: 8,
  /** The bits from `value` up. */
  slice: 9,
  /** `args[1]` above the `value` bits of `args[0]`. */
  join: 10,
  /** The word at `args[0]` in memory number `value`. */
  read: 11,
  /** An output of a bank: `value` indexes `bankOutputs`, and `args` are the inputs that reach it. */
  bank: 12,
} as const

export interface Gate {
  op: number
  width: number
  args: Gate[]
  value: number
  /** Its place in a netlist, once it is in one. */
  id: number
}

export const gate = (op: number, width: number, args: Gate[] = [], value = 0): Gate => ({
  op,
  width,
  args,
  value,
  id: -1,
})

export const constant = (width: number, value: number): Gate =>
  gate(Op.constant, width, [], value & maskOf(width))

export const and = (a: Gate, b: Gate): Gate => gate(Op.and, a.width, [a, b])
export const or = (a: Gate, b: Gate): Gate => gate(Op.or, a.width, [a, b])
export const xor = (a: Gate, b: Gate): Gate => gate(Op.xor, a.width, [a, b])
export const not = (a: Gate): Gate => xor(a, constant(a.width, -1))
export const add = (a: Gate, b: Gate): Gate => gate(Op.add, a.width, [a, b])
export const any = (a: Gate): Gate => gate(Op.any, 1, [a])
export const mux = (select: Gate, a: Gate, b: Gate): Gate => gate(Op.mux, a.width, [select, a, b])

export const slice = (a: Gate, low: number, width = 1): Gate =>
  width === a.width ? a : gate(Op.slice, width, [a], low)

export const join = (low: Gate, high: Gate): Gate =>
  gate(Op.join, low.width + high.width, [low, high], low.width)

/** What a gate of logic gives, before it is cut to its width. */
export function compute(op: number, value: number, a: number, b: number, c: number): number {
  switch (op) {
    case Op.and:
      return a & b
    case Op.or:
      return a | b
    case Op.xor:
      return a ^ b
    case Op.add:
      return (a + b) | 0
    case Op.mux:
      return a === 0 ? b : c
    case Op.any:
      return a === 0 ? 0 : 1
    case Op.slice:
      return a >> value
    default:
      return a | (b << value)
  }
}
