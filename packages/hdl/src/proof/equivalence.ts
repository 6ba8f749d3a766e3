import type { Netlist } from '../netlist/netlist.ts'
import { type Bits, bitFunctions, isPlainLogic, variablesFor } from './bit-functions.ts'
import { type Bit, type Decisions, ifSimpleEnough } from './decisions.ts'

const widthsOf = ({ inputs }: Netlist): number[] => inputs.map(({ width }) => width)
const stateBits = ({ registers }: Netlist): number =>
  registers.reduce((sum, { out }) => sum + out.width, 0)

/**
 * Whether `own` is proved to behave as `builtIn` does, for every input and every state. A built-in
 * chip with state must have one register, which is its output.
 */
export function areEquivalent(own: Netlist, builtIn: Netlist): boolean {
  if (!isPlainLogic(own) || stateBits(own) !== stateBits(builtIn)) return false
  const proved = ifSimpleEnough((decisions) => {
    const inputs = variablesFor(decisions, widthsOf(own))
    const state = own.registers.map(({ out }) => variablesFor(decisions, [out.width])[0])
    const ours = bitFunctions(decisions, own, inputs, state)
    const outputs = own.outputs.flatMap(({ id }) => ours[id])
    const theirs = bitFunctions(decisions, builtIn, inputs, [outputs])
    if (state.length === 0)
      return areSame(
        outputs,
        builtIn.outputs.flatMap(({ id }) => theirs[id]),
      )
    // Each output must be a flip-flop of its own, which then pairs with that bit of the register.
    const nexts = own.registers.flatMap(({ next }) => ours[next.id])
    const nextOf = new Map(state.flat().map((bit, index) => [bit, nexts[index]]))
    if (new Set(outputs).size !== nextOf.size) return false
    return areSame(
      outputs.map((bit) => nextOf.get(bit)),
      theirs[builtIn.registers[0].next.id],
    )
  })
  return proved === true
}

const areSame = (a: (Bit | undefined)[], b: Bits): boolean =>
  a.every((bit, index) => bit === b[index])

/** How one netlist's pins lie among the other's: for each, the index of the other's pin. */
export interface PinMatch {
  inputs: number[]
  outputs: number[]
}

export type Proof =
  | { agrees: true }
  | {
      agrees: false
      /** The smallest that differ, for the built-in chip's pins: the first pin counts most. */
      inputs: number[]
      /** An input that would make them agree, if its bits were numbered the other way. */
      reversedInput?: number
    }

/** Compares two netlists that have no state on all inputs at once. Undefined where it cannot. */
export function prove(own: Netlist, builtIn: Netlist, match: PinMatch): Proof | undefined {
  if (![own, builtIn].every((netlist) => isPlainLogic(netlist) && stateBits(netlist) === 0)) return
  return ifSimpleEnough((decisions): Proof => {
    const inputs = variablesFor(decisions, widthsOf(builtIn))
    const theirs = bitFunctions(decisions, builtIn, inputs, [])
    const differenceOn = (given: Bits[]): Bit => {
      const fed = widthsOf(own).map((width) => new Array<Bit>(width).fill(0))
      for (const [pin, bits] of given.entries()) fed[match.inputs[pin]] = bits
      const ours = bitFunctions(decisions, own, fed, [])
      const differences = builtIn.outputs.flatMap(({ id }, pin) => {
        const bits = ours[own.outputs[match.outputs[pin]].id]
        return theirs[id].map((bit, index) => decisions.xor(bit, bits[index]))
      })
      return differences.reduce((all, bit) => decisions.or(all, bit), 0)
    }
    const difference = differenceOn(inputs)
    if (difference === 0) return { agrees: true }
    const smallest = smallestWhere(decisions, difference, inputs)
    const reversed = inputs.findIndex(
      (bits, pin) =>
        bits.length > 1 &&
        bits.length <= 3 &&
        differenceOn(inputs.with(pin, bits.toReversed())) === 0,
    )
    return { agrees: false, inputs: smallest, ...(reversed >= 0 && { reversedInput: reversed }) }
  })
}

/** Takes each bit as 0, from the highest down, unless that would leave `condition` no way to hold. */
function smallestWhere(decisions: Decisions, condition: Bit, inputs: Bits[]): number[] {
  let remaining = condition
  return inputs.map((bits) =>
    bits.reduceRight((value, bit) => {
      const whereZero = decisions.choose(bit, 0, remaining)
      if (whereZero !== 0) remaining = whereZero
      return value * 2 + (whereZero === 0 ? 1 : 0)
    }, 0),
  )
}
