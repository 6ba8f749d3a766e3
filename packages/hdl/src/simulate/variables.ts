/** What a script or a test can read and set in a running chip. */
import { toWord } from '@nandpack/core'
import { type Design, maskOf, signalsOf } from '../design/design.ts'
import type { Simulator } from './simulator.ts'

export interface ChipVariable {
  width: number
  /** Signed where it has 16 bits, as the course's scripts show it, and otherwise not. */
  get(): number
  /** Missing where it is an output or an internal pin. Only the low `width` bits count. */
  set?(value: number): void
}

export const shown = (value: number, width: number): number =>
  width === 16 ? toWord(value) : value >>> 0

/** A pin, or the state of the first built-in part of a name: `RAM16K[5]`, `DRegister[]`. */
export function findVariable(
  design: Design,
  simulator: Simulator,
  name: string,
): ChipVariable | undefined {
  const [, part, digits] = /^(\w+)\[(\d*)\]$/.exec(name) ?? []
  if (part === undefined) return pin(design, simulator, name)
  const index = Number(digits)
  return memoryWord(simulator, part, index) ?? (index ? undefined : register(simulator, part))
}

/** For a message about a name that is none of them. */
export function variableNames(design: Design, { netlist }: Simulator): string[] {
  const registers = [
    ...netlist.registers.flatMap(({ name }) => name ?? []),
    ...netlist.probes.keys(),
  ]
  return [
    ...signalsOf(design).map(({ name }) => name),
    ...new Set(registers.map((name) => `${name}[]`)),
    ...new Set(
      netlist.memories.map(({ name, size }) => `${name}[${size > 1 ? `0..${size - 1}` : ''}]`),
    ),
  ]
}

function pin(
  design: Design,
  { netlist, values }: Simulator,
  name: string,
): ChipVariable | undefined {
  const index = signalsOf(design).findIndex((signal) => signal.name === name)
  if (index < 0) return undefined
  const { id, width } = [...netlist.inputs, ...netlist.outputs, ...netlist.wires][index]
  const get = (): number => shown(values[id], width)
  if (index >= design.inputs.length) return { width, get }
  return {
    width,
    get,
    set(value): void {
      values[id] = value & maskOf(width)
    },
  }
}

// Between a tick and its tock, state shows what was stored, while the part's output stays old.

function memoryWord(simulator: Simulator, part: string, index: number): ChipVariable | undefined {
  const { netlist, offsets, words } = simulator
  const memory = netlist.memories.findIndex(({ name }) => name === part)
  if (memory < 0 || index >= netlist.memories[memory].size) return undefined
  const word = offsets[memory] + index
  const pending = (): { value: number } | undefined =>
    simulator.stored?.writes.find((write) => write.word === word)
  return {
    width: 16,
    get: () => toWord(pending()?.value ?? words[word]),
    set(value): void {
      words[word] = value
      Object.assign(pending() ?? {}, { value })
    },
  }
}

function register(simulator: Simulator, part: string): ChipVariable | undefined {
  const { netlist, values } = simulator
  const index = netlist.registers.findIndex(({ name }) => name === part)
  // A user's own `PC` has no state that we could name, but its output tells the same.
  const out = index < 0 ? netlist.probes.get(part) : netlist.registers[index].out
  if (!out) return undefined
  const { id, width } = out
  const get = (): number => shown(simulator.stored?.registers[index] ?? values[id], width)
  if (index < 0) return { width, get }
  return {
    width,
    get,
    set(value): void {
      values[id] = value & maskOf(width)
      if (simulator.stored) simulator.stored.registers[index] = values[id]
    },
  }
}
