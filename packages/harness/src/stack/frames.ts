import { type Declaration, KBD, originAt, type Program } from '@nandpack/core'
import type { MachineState } from '@nandpack/emulator'
import type { VmModule } from '@nandpack/vm'
import type { Frame, SourceLine, Variable } from '../types/run.ts'
import { activationsOf } from './activations.ts'
import type { FrameLayout } from './layout.ts'

/** The compiler's `modulesOf`. A machine that only runs a game does without it, and its names. */
export type ModulesOf = (program: Program) => VmModule[]

export function sourceAt(program: Program, address: number): SourceLine | undefined {
  const origin = originAt(program, address)
  return origin && { file: origin.file, line: origin.line }
}

/** Reads a frame's words, and gives them the names that its module has for them. */
export function readFrame(
  place: Pick<Frame, 'function' | 'address' | 'source'>,
  layout: FrameLayout,
  ram: ArrayLike<number>,
  module: VmModule | undefined,
): Frame {
  const read = (cells: (number | null)[], segment: string, names: Declaration[] = []): Variable[] =>
    cells.flatMap((address, index) => {
      if (address === null) return []
      return { name: names[index]?.name ?? `${segment} ${index}`, address, value: ram[address] }
    })
  const { saved, self } = layout
  const names = module?.names?.functions.get(place.function)
  const fields = module && self > 0 && setsThis(module, place.function) ? module.names?.fields : []
  const fieldCells = (fields ?? []).map((_, index) => self + index).filter((cell) => cell < KBD)
  const frame: Frame = {
    ...place,
    arguments: read(layout.arguments, 'argument', names?.arguments),
    locals: read(layout.locals, 'local', names?.locals),
    stack: read(layout.stack, 'stack'),
    fields: read(fieldCells, 'this', fields),
  }
  if (layout.arguments.includes(null) && names?.arguments.length !== 0) frame.partial = true
  if (saved !== undefined) {
    const [returnAddress, lcl, arg, self, that] = [0, 1, 2, 3, 4].map((word) => ram[saved + word])
    frame.saved = { address: saved, returnAddress, lcl, arg, this: self, that }
  }
  return frame
}

/** Whether the function opens as a Jack method or constructor does. */
function setsThis({ commands, names }: VmModule, name: string): boolean {
  if (!names?.fields.length) return false
  const start = commands.findIndex((command) => command.op === 'function' && command.name === name)
  return commands
    .slice(start + 2, start + 4)
    .some((command) => command.op === 'pop' && command.segment === 'pointer' && command.index === 0)
}

export function callStack(program: Program, state: MachineState, modulesOf?: ModulesOf): Frame[] {
  const { activations, ram } = activationsOf(program, state)
  const modules = activations.length > 0 ? modulesOf?.(program) : undefined
  return activations.map((activation) => {
    const { info, address, name, source } = activation
    const module = source && modules?.[program.sourceMap.files.indexOf(source.file)]
    const place = { function: name, address, source }
    const frame = readFrame(place, activation, ram, module)
    // On entry the cells still hold what an earlier frame left there.
    if (address === info.address) for (const local of frame.locals) local.value = 0
    return frame
  })
}
