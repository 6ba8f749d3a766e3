import type { Gate } from './gates.ts'

export interface Register {
  /** That of its built-in chip, by which a script reaches it. */
  name?: string
  /** What it holds. */
  out: Gate
  /** What it will hold after the clock. */
  next: Gate
}

export interface Memory {
  name: string
  address: Gate
  data: Gate
  load: Gate
  size: number
}

/** One copy of a memory that is made of flip-flops: see `isBank`. */
export interface Bank {
  netlist: Netlist
  inputs: Gate[]
}

/** A chip as one flat circuit. */
export interface Netlist {
  /** Each comes after its `args`, and its `id` is its index. */
  gates: Gate[]
  inputs: Gate[]
  clock: Gate
  outputs: Gate[]
  /** The chip's internal pins, where they were asked for. */
  wires: Gate[]
  /** The outputs of the first parts named `ARegister`, `DRegister` and `PC`, at any depth. */
  probes: Map<string, Gate>
  registers: Register[]
  memories: Memory[]
  banks: Bank[]
  bankOutputs: { bank: number; pin: number }[]
}

/** The gates whose values are stored when the clock ticks. */
export const storedGates = ({ registers, memories, banks }: Netlist): Gate[] => [
  ...registers.map(({ next }) => next),
  ...memories.flatMap(({ address, data, load }) => [address, data, load]),
  ...banks.flatMap(({ inputs }) => inputs),
]

/** `roots` and all the gates that they depend on, in the netlist's order. */
export function coneOf({ gates }: Netlist, roots: Gate[]): Gate[] {
  const isNeeded = new Uint8Array(gates.length)
  for (const { id } of roots) isNeeded[id] = 1
  for (let id = gates.length - 1; id >= 0; id--) {
    if (isNeeded[id]) for (const arg of gates[id].args) isNeeded[arg.id] = 1
  }
  return gates.filter(({ id }) => isNeeded[id])
}
