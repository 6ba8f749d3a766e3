import {
  type ClassInfo,
  classOfFile,
  type Declaration,
  KBD,
  originAt,
  type Program,
  type Subroutine,
} from '@nandpack/core'
import type { MachineState } from '@nandpack/emulator'
import type { Frame, SourceLine, Variable } from '../types/run.ts'
import { activationsOf } from './activations.ts'
import type { FrameLayout } from './layout.ts'

/** Where a frame stands in the debug information: its class, and an index into its commands. */
interface Point {
  owner?: ClassInfo
  command?: number
}

export function sourceAt(program: Program, address: number): SourceLine | undefined {
  const origin = originAt(program, address)
  return origin && { file: origin.file, line: origin.line }
}

const NUMBER_TYPES = ['int', 'char', 'boolean']

export function variableOf(
  { name, type }: Declaration,
  address: number,
  ram: ArrayLike<number>,
): Variable {
  const variable = { name, address, value: ram[address] }
  return type === undefined || NUMBER_TYPES.includes(type)
    ? variable
    : { ...variable, className: type }
}

/** Reads a frame's words, and gives them the names that its class declares. */
export function readFrame(
  place: Pick<Frame, 'function' | 'address' | 'source'>,
  layout: FrameLayout,
  ram: ArrayLike<number>,
  { owner, command = 0 }: Point,
): Frame {
  const read = (cells: (number | null)[], segment: string, names: Declaration[] = []): Variable[] =>
    cells.flatMap((address, index) => {
      if (address === null) return []
      return variableOf(names[index] ?? { name: `${segment} ${index}` }, address, ram)
    })
  const { saved } = layout
  const subroutine = owner?.subroutines.find(({ name }) => name === place.function)
  const self = subroutine ? objectOf(subroutine, command, layout, ram) : 0
  const fields = self > 0 ? (owner?.fields ?? []) : []
  const fieldCells = fields.map((_, index) => self + index).filter((cell) => cell < KBD)
  const frame: Frame = {
    ...place,
    arguments: read(layout.arguments, 'argument', subroutine?.arguments),
    locals: read(layout.locals, 'local', subroutine?.locals),
    stack: read(layout.stack, 'stack'),
    fields: read(fieldCells, 'this', fields),
  }
  if (layout.arguments.includes(null) && subroutine?.arguments?.length !== 0) frame.partial = true
  if (saved !== undefined) {
    const [returnAddress, lcl, arg, self, that] = [0, 1, 2, 3, 4].map((word) => ram[saved + word])
    frame.saved = { address: saved, returnAddress, lcl, arg, this: self, that }
  }
  return frame
}

/** The address of the object that a frame works on, or 0. On entry, THIS is still the caller's. */
function objectOf(
  { kind, thisFrom }: Subroutine,
  command: number,
  layout: FrameLayout,
  ram: ArrayLike<number>,
): number {
  if (thisFrom === undefined) return 0
  if (command >= thisFrom) return layout.self
  const hasBookFrame = layout.saved !== undefined
  return kind === 'method' && hasBookFrame ? (ram[layout.arguments[0] as number] ?? 0) : 0
}

export function callStack(program: Program, state: MachineState): Frame[] {
  const { activations, ram } = activationsOf(program, state)
  return activations.map((activation) => {
    const { info, address, name, source } = activation
    const frame = readFrame({ function: name, address, source }, activation, ram, {
      owner: classOfFile(program, source?.file),
      command: originAt(program, address)?.command,
    })
    // On entry the cells still hold what an earlier frame left there.
    if (address === info.address) for (const local of frame.locals) local.value = 0
    return frame
  })
}
