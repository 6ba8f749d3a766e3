/** The chips that the course's two simulators have built in, as gates on words. */
import { KBD, SCREEN } from '@nandpack/core'
import type { Design, Pin } from '../design/design.ts'
import { add, and, any, constant, type Gate, join, mux, not, or, slice, xor } from './gates.ts'

/** Makes the parts that hold values. */
export interface Storage {
  /** `next` is given what the register holds. */
  register(width: number, next: (held: Gate) => Gate, name?: string): Gate
  /** The word at `address`. */
  memory(name: string, address: Gate, data?: Gate, load?: Gate): Gate
  /** Takes a value that is known only later, as feedback needs. */
  wire(width: number): [wire: Gate, drive: (value: Gate) => void]
}

type Build = (inputs: Gate[], storage: Storage) => Gate[]

export interface BuiltIn {
  inputs: Pin[]
  outputs: Pin[]
  build: Build
  clocked?: string[]
  stateBits?: number
  /** Whether scripts reach into it by its name. */
  isExposed?: boolean
}

function pins(list: string): Pin[] {
  return Array.from(list.matchAll(/(\w+)(?:\[(\d+)\])?/g), ([, name, width = 1]) => ({
    name,
    width: Number(width),
  }))
}

const logic = (inputs: string, outputs: string, build: Build): BuiltIn => ({
  inputs: pins(inputs),
  outputs: pins(outputs),
  build,
})

const zero = (width: number): Gate => constant(width, 0)

/** The one of `choices` that `select` counts to. */
function choose(select: Gate, choices: Gate[]): Gate {
  if (choices.length === 1) return choices[0]
  const half = choices.length / 2
  const [low, high] = [choices.slice(0, half), choices.slice(half)]
  return mux(slice(select, Math.log2(half)), choose(select, low), choose(select, high))
}

const equals = (word: Gate, value: number): Gate => not(any(xor(word, constant(word.width, value))))

const multiplexer: Build = (inputs) => [choose(inputs[inputs.length - 1], inputs.slice(0, -1))]

const demultiplexer: Build = ([value, select]) =>
  Array.from({ length: 2 ** select.width }, (_, way) => and(value, equals(select, way)))

/** The sum of single bits, as its two bits. */
const counter: Build = (bits) => {
  const sum = bits.map((bit) => join(bit, zero(1))).reduce(add)
  return [slice(sum, 0), slice(sum, 1)]
}

function alu([x, y, zx, nx, zy, ny, f, no]: Gate[]): Gate[] {
  const invertIf = (flag: Gate, word: Gate): Gate => mux(flag, word, not(word))
  const left = invertIf(nx, mux(zx, x, zero(16)))
  const right = invertIf(ny, mux(zy, y, zero(16)))
  const out = invertIf(no, mux(f, and(left, right), add(left, right)))
  return [out, not(any(out)), slice(out, 15)]
}

const loadable = (storage: Storage, name: string, value: Gate, load: Gate): Gate =>
  storage.register(value.width, (held) => mux(load, held, value), name)

const programCounter: Build = ([value, load, inc, reset], storage) => {
  const counted = (held: Gate): Gate => mux(inc, held, add(held, constant(16, 1)))
  return [
    storage.register(16, (held) => mux(reset, mux(load, counted(held), value), zero(16)), 'PC'),
  ]
}

const cpu: Build = ([inM, instruction, reset], storage) => {
  const bit = (index: number): Gate => slice(instruction, index)
  const computes = (index: number): Gate => and(bit(15), bit(index))
  const [result, drive] = storage.wire(16)
  const [nextA, loadA] = [mux(bit(15), instruction, result), or(not(bit(15)), bit(5))]
  const a = loadable(storage, 'ARegister', nextA, loadA)
  const d = loadable(storage, 'DRegister', result, computes(4))
  const [out, isZero, isNegative] = alu([d, mux(bit(12), a, inM), ...[11, 10, 9, 8, 7, 6].map(bit)])
  drive(out)
  const jumps = mux(isNegative, mux(isZero, computes(0), computes(1)), computes(2))
  const [pc] = programCounter([a, jumps, constant(1, 1), reset], storage)
  return [out, computes(3), slice(a, 0, 15), slice(pc, 0, 15)]
}

const memory: Build = ([value, load, address], storage) => {
  const pages = slice(address, 13, 2)
  const isDevice = slice(address, 14)
  const isScreen = equals(pages, SCREEN >> 13)
  const ram = storage.memory('RAM16K', slice(address, 0, 14), value, and(load, not(isDevice)))
  const screen = storage.memory('Screen', slice(address, 0, 13), value, and(load, isScreen))
  const key = mux(equals(address, KBD), zero(16), storage.memory('Keyboard', zero(1)))
  return [mux(isDevice, ram, mux(isScreen, key, screen))]
}

const computer: Build = ([reset], storage) => {
  const [inM, driveInM] = storage.wire(16)
  const [instruction, driveInstruction] = storage.wire(16)
  const [outM, writeM, addressM, pc] = cpu([inM, instruction, reset], storage)
  driveInM(memory([outM, writeM, addressM], storage)[0])
  driveInstruction(storage.memory('ROM32K', pc))
  return []
}

function register(name: string, width: number, isExposed = false): [string, BuiltIn] {
  const build: Build = ([value, load], storage) => [loadable(storage, name, value, load)]
  const chip = logic(`in[${width}] load`, `out[${width}]`, build)
  return [name, { ...chip, clocked: ['in', 'load'], stateBits: width, isExposed }]
}

function ram(name: string, bits: number): [string, BuiltIn] {
  const build: Build = ([value, load, address], storage) => [
    storage.memory(name, address, value, load),
  ]
  return [name, exposed(logic(`in[16] load address[${bits}]`, 'out[16]', build), 'in load')]
}

const exposed = (chip: BuiltIn, clocked = ''): BuiltIn => ({
  ...chip,
  clocked: clocked.split(' '),
  isExposed: true,
})

function inBothWidths(name: string, inputs: string, build: Build): [string, BuiltIn][] {
  return [
    [name, logic(inputs, 'out', build)],
    [`${name}16`, logic(inputs.replace(/\b(a|b|in)\b/g, '$1[16]'), 'out[16]', build)],
  ]
}

const words = (names: string): string => names.replace(/\w+/g, '$&[16]')
const ALU_INPUTS = 'x[16] y[16] zx nx zy ny f no'

export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map([
  ...inBothWidths('Nand', 'a b', ([a, b]) => [not(and(a, b))]),
  ...inBothWidths('Not', 'in', ([a]) => [not(a)]),
  ...inBothWidths('And', 'a b', ([a, b]) => [and(a, b)]),
  ...inBothWidths('Or', 'a b', ([a, b]) => [or(a, b)]),
  ...inBothWidths('Xor', 'a b', ([a, b]) => [xor(a, b)]),
  ...inBothWidths('Mux', 'a b sel', multiplexer),
  ['Mux4Way16', logic(`${words('a b c d')} sel[2]`, 'out[16]', multiplexer)],
  ['Mux8Way16', logic(`${words('a b c d e f g h')} sel[3]`, 'out[16]', multiplexer)],
  ['DMux', logic('in sel', 'a b', demultiplexer)],
  ['DMux4Way', logic('in sel[2]', 'a b c d', demultiplexer)],
  ['DMux8Way', logic('in sel[3]', 'a b c d e f g h', demultiplexer)],
  ['Or8Way', logic('in[8]', 'out', ([a]) => [any(a)])],
  ['HalfAdder', logic('a b', 'sum carry', counter)],
  ['FullAdder', logic('a b c', 'sum carry', counter)],
  ['Add16', logic(words('a b'), 'out[16]', ([a, b]) => [add(a, b)])],
  ['Inc16', logic('in[16]', 'out[16]', ([a]) => [add(a, constant(16, 1))])],
  ['ALU', logic(ALU_INPUTS, 'out[16] zr ng', alu)],
  ['ALUNoStat', logic(ALU_INPUTS, 'out[16]', (inputs) => alu(inputs).slice(0, 1))],
  [
    'DFF',
    {
      ...logic('in', 'out', ([value], storage) => [storage.register(1, () => value)]),
      clocked: ['in'],
      stateBits: 1,
    },
  ],
  register('Bit', 1),
  register('Register', 16),
  register('ARegister', 16, true),
  register('DRegister', 16, true),
  ['PC', exposed(logic('in[16] load inc reset', 'out[16]', programCounter), 'in load inc reset')],
  ram('RAM8', 3),
  ram('RAM64', 6),
  ram('RAM512', 9),
  ram('RAM4K', 12),
  ram('RAM16K', 14),
  ram('Screen', 13),
  [
    'ROM32K',
    exposed(logic('address[15]', 'out[16]', ([at], storage) => [storage.memory('ROM32K', at)])),
  ],
  [
    'Keyboard',
    exposed(logic('', 'out[16]', (_, storage) => [storage.memory('Keyboard', zero(1))])),
  ],
  ['Memory', exposed(logic('in[16] load address[15]', 'out[16]', memory), 'in load')],
  [
    'CPU',
    exposed(
      logic('inM[16] instruction[16] reset', 'outM[16] writeM addressM[15] pc[15]', cpu),
      'reset addressM pc',
    ),
  ],
  ['Computer', exposed(logic('reset', '', computer), 'reset')],
])

const designs = new Map<string, Design>()

export function builtInDesign(name: string): Design {
  if (!designs.has(name)) designs.set(name, designOf(name))
  return designs.get(name) as Design
}

function designOf(name: string): Design {
  const { inputs, outputs, clocked = [] } = BUILT_INS.get(name) as BuiltIn
  const isClocked = (pin: Pin): boolean => clocked.includes(pin.name)
  const [clockedInputs, clockedOutputs] = [inputs.map(isClocked), outputs.map(isClocked)]
  return {
    name,
    inputs,
    outputs,
    wires: [],
    parts: [],
    clockedInputs,
    clockedOutputs,
    builtIn: name,
  }
}

const shapeOf = ({ inputs, outputs }: Design | BuiltIn): string =>
  [inputs, outputs].map((list) => list.map(({ width }) => width)).join(' ')

/** Whether its pins have the widths of the built-in chip's, in the same order. */
export function hasShapeOf(design: Design, name: string): boolean {
  const builtIn = BUILT_INS.get(name)
  return builtIn?.inputs.length === design.inputs.length && shapeOf(builtIn) === shapeOf(design)
}

/** The pin as the course declares it, whatever a user's file of that chip says. */
export function coursePin(chip: string, name: string): Pin | undefined {
  const { inputs = [], outputs = [] } = BUILT_INS.get(chip) ?? {}
  return [...inputs, ...outputs].find((pin) => pin.name === name)
}
