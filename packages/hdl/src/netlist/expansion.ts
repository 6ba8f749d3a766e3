import { CLOCK, type Design, type Link, type Part, signalsOf, TRUE } from '../design/design.ts'
import { BUILT_INS, type BuiltIn, type Storage } from './built-ins.ts'
import { constant, type Gate, gate, join, Op, slice } from './gates.ts'
import { coneOf, type Netlist } from './netlist.ts'
import { Simplifier } from './simplify.ts'

const PROBED = ['ARegister', 'DRegister', 'PC']

/** What to put in place of a part: a built-in chip that does the same, a bank, or its own parts. */
export type Replacement = { builtIn: string } | { bank: Netlist } | undefined

/** Some bits of a pin, from `low` up. */
interface Piece {
  low: number
  bits: Gate
}

/** Expands one design, with all its parts, into a netlist. */
export class Expansion {
  readonly #designs: Design[]
  readonly #replace: (design: number) => Replacement
  readonly #raw: Netlist

  constructor(designs: Design[], replace: (design: number) => Replacement) {
    this.#designs = designs
    this.#replace = replace
    this.#raw = {
      gates: [],
      inputs: [],
      clock: gate(Op.source, 1),
      outputs: [],
      wires: [],
      probes: new Map(),
      registers: [],
      memories: [],
      banks: [],
      bankOutputs: [],
    }
  }

  netlistOf(design: Design, keepsWires: boolean): Netlist {
    const raw = this.#raw
    raw.inputs = design.inputs.map(({ width }) => gate(Op.source, width))
    const signals = this.#expand(design, raw.inputs)
    raw.outputs = signals.slice(0, design.outputs.length)
    if (keepsWires) raw.wires = signals.slice(design.outputs.length)
    return withoutTwinRegisters(simplified(raw))
  }

  /** The design's outputs, and then its internal pins. */
  #expand(design: Design, inputs: Gate[]): Gate[] {
    if (design.builtIn) return this.#build(design.builtIn, inputs, true)
    const driven = signalsOf(design)
      .slice(inputs.length)
      .map(({ width }) => gate(Op.wire, width))
    const signals = [...inputs, ...driven]
    const pieces = driven.map((): Piece[] => [])
    for (const part of design.parts) {
      const pins = this.#designs[part.design].inputs
      const fed = pins.map((): Piece[] => [])
      for (const link of part.inputs) {
        fed[link.pin].push({ low: link.pinLow, bits: this.#bitsOf(link, signals) })
      }
      const outputs = this.#place(
        part,
        pins.map(({ width }, pin) => assemble(width, fed[pin])),
      )
      for (const { pin, pinLow, signal, signalLow, width } of part.outputs) {
        const bits = slice(outputs[pin], pinLow, width)
        pieces[signal - inputs.length].push({ low: signalLow, bits })
      }
    }
    for (const [index, wire] of driven.entries()) wire.args = [assemble(wire.width, pieces[index])]
    return driven
  }

  #bitsOf({ signal, signalLow, width }: Link, signals: Gate[]): Gate {
    if (signal >= 0) return slice(signals[signal], signalLow, width)
    return signal === CLOCK ? this.#raw.clock : constant(width, signal === TRUE ? -1 : 0)
  }

  #place({ name, design }: Part, inputs: Gate[]): Gate[] {
    const replacement = this.#replace(design)
    let outputs: Gate[]
    if (!replacement) outputs = this.#expand(this.#designs[design], inputs)
    else if ('bank' in replacement) outputs = this.#bank(replacement.bank, inputs)
    else outputs = this.#build(replacement.builtIn, inputs, false)
    const { probes } = this.#raw
    if (PROBED.includes(name) && !probes.has(name) && outputs[0]) probes.set(name, outputs[0])
    return outputs
  }

  #bank(netlist: Netlist, inputs: Gate[]): Gate[] {
    const { banks, bankOutputs } = this.#raw
    const bank = banks.push({ netlist, inputs }) - 1
    return netlist.outputs.map(({ width }, pin) => {
      const args = inputsReaching(netlist, pin).map((input) => inputs[input])
      return gate(Op.bank, width, args, bankOutputs.push({ bank, pin }) - 1)
    })
  }

  /** A built-in chip that only stands in for the user's is not `isNamed`: scripts cannot reach it. */
  #build(builtIn: string, inputs: Gate[], isNamed: boolean): Gate[] {
    const { registers, memories } = this.#raw
    const storage: Storage = {
      register(width, next, name): Gate {
        const out = gate(Op.source, width)
        registers.push({ name: isNamed ? name : undefined, out, next: next(out) })
        return out
      },
      memory(name, address, data = constant(16, 0), load = constant(1, 0)): Gate {
        const size = name === 'Keyboard' ? 1 : 2 ** address.width
        return gate(Op.read, 16, [address], memories.push({ name, address, data, load, size }) - 1)
      },
      wire(width): [Gate, (value: Gate) => void] {
        const wire = gate(Op.wire, width)
        return [wire, (value) => void wire.args.push(value)]
      },
    }
    return (BUILT_INS.get(builtIn) as BuiltIn).build(inputs, storage)
  }
}

const reaching = new WeakMap<Netlist, number[][]>()

/** The indexes of the inputs that an output depends on without a tick. */
export function inputsReaching(netlist: Netlist, pin: number): number[] {
  const known = reaching.get(netlist) ?? []
  reaching.set(netlist, known)
  if (!known[pin]) {
    const cone = new Set(coneOf(netlist, [netlist.outputs[pin]]))
    known[pin] = [...netlist.inputs.keys()].filter((input) => cone.has(netlist.inputs[input]))
  }
  return known[pin]
}

/** A pin from its pieces. Where they overlap the last counts, and where there is none it is 0. */
function assemble(width: number, pieces: Piece[]): Gate {
  if (pieces.at(-1)?.bits.width === width) return pieces[pieces.length - 1].bits
  const owners = new Array<Piece | undefined>(width).fill(undefined)
  for (const piece of pieces) owners.fill(piece, piece.low, piece.low + piece.bits.width)
  const runs: Gate[] = []
  for (let low = 0, end = 1; end <= width; end++) {
    const owner = owners[low]
    if (end < width && owners[end] === owner) continue
    runs.push(owner ? slice(owner.bits, low - owner.low, end - low) : constant(end - low, 0))
    low = end
  }
  return runs.reduce(join)
}

function simplified(raw: Netlist): Netlist {
  const simplifier = new Simplifier()
  const one = (rawGate: Gate): Gate => simplifier.simplify(rawGate)
  return {
    gates: simplifier.gates,
    inputs: raw.inputs.map(one),
    clock: one(raw.clock),
    outputs: raw.outputs.map(one),
    wires: raw.wires.map(one),
    probes: new Map([...raw.probes].map(([name, probe]) => [name, one(probe)])),
    registers: raw.registers.map(({ name, out, next }) => ({
      name,
      out: one(out),
      next: one(next),
    })),
    memories: raw.memories.map(({ name, size, address, data, load }) => ({
      name,
      size,
      address: one(address),
      data: one(data),
      load: one(load),
    })),
    banks: raw.banks.map(({ netlist, inputs }) => ({ netlist, inputs: inputs.map(one) })),
    bankOutputs: raw.bankOutputs,
  }
}

/** Registers that store the same value always hold the same, unless a script can set one. */
function withoutTwinRegisters(netlist: Netlist): Netlist {
  const firsts = new Map<Gate, Gate>()
  const registers = netlist.registers.filter(({ name, out, next }) => {
    if (name !== undefined) return true
    const first = firsts.get(next)
    if (first) Object.assign(out, { op: Op.wire, args: [first] })
    else firsts.set(next, out)
    return !first
  })
  const hasTwins = registers.length < netlist.registers.length
  return hasTwins ? simplified({ ...netlist, registers }) : netlist
}
