/** Between a module and the debug information that a program carries for it. */
import { type ClassInfo, type Subroutine, stemOf } from '@nandpack/core'
import type { Command, VmModule } from './command.ts'
import { formatVm, unformatCommand } from './format.ts'
import { type CommandRange, splitFunctions } from './split-functions.ts'

export function describeClass(module: VmModule): ClassInfo {
  const { source, commands, names } = module
  const nulls: number[] = []
  commands.forEach((command, at) => {
    if (command.op === 'push' && command.isNull) nulls.push(at)
  })
  return {
    name: names?.className ?? stemOf(source.name),
    ...(names && { statics: names.statics, fields: names.fields }),
    subroutines: splitFunctions(commands).flatMap((range) =>
      range.name === undefined ? [] : describeSubroutine(module, range.name, range),
    ),
    commands: formatVm(commands),
    lines: commands.map(({ line }) => line),
    ...(nulls.length > 0 && { nulls }),
  }
}

function describeSubroutine(module: VmModule, name: string, range: CommandRange): Subroutine {
  const { commands, names } = module
  const { start, end } = range
  const callees = new Set<string>()
  let leastArguments = 0
  for (let index = start; index < end; index++) {
    const command = commands[index]
    if (command.op === 'call') callees.add(command.name)
    else if ('segment' in command && command.segment === 'argument') {
      leastArguments = Math.max(leastArguments, command.index + 1)
    }
  }
  const { prologue, ...declared } = names?.functions.get(name) ?? {}
  const subroutine: Subroutine = {
    name,
    ...declared,
    start,
    end,
    leastArguments,
    callees: [...callees],
  }
  if (prologue !== undefined) subroutine.thisFrom = start + 1 + prologue
  if (subroutine.kind === 'constructor') subroutine.objectSize = names?.fields.length
  const size = names ? undefined : allocatedSize(commands, start)
  return size === undefined ? subroutine : { ...subroutine, objectSize: size }
}

/** VM code declares no constructors. A function that opens by allocating its `this` counts as one. */
function allocatedSize(commands: Command[], start: number): number | undefined {
  const [size, call, pop] = commands.slice(start + 1, start + 4)
  const allocates = call?.op === 'call' && call.name === 'Memory.alloc'
  const setsThis = pop?.op === 'pop' && pop.segment === 'pointer' && pop.index === 0
  return allocates && setsThis && size.op === 'push' ? size.index : undefined
}

/** The text and the source line of each of a class's commands. */
export function commandLines({ commands, lines }: ClassInfo): { text: string; line: number }[] {
  const texts = commands.split('\n')
  return lines.map((line, index) => ({ text: texts[index], line }))
}

/** A class's commands. They have their lines, but not their columns. */
export function commandsOf(info: ClassInfo): Command[] {
  const commands = commandLines(info).map(({ text, line }) => unformatCommand(text, line))
  for (const at of info.nulls ?? []) Object.assign(commands[at], { isNull: true })
  return commands
}
