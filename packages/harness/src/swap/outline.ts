import { analyzeFlow } from '@nandpack/compiler'
import { type ClassInfo, origins, type Program, type Subroutine } from '@nandpack/core'
import { type Command, type CommandRange, commandsOf, formatCommand } from '@nandpack/vm'

export interface VmFunction extends Subroutine {
  file: string
  owner: ClassInfo
  /** Those of its whole class. */
  commands: Command[]
  range: CommandRange
}

/** Says why a swap is unsafe. */
export class Refusal {
  readonly reason: string

  constructor(reason: string) {
    this.reason = reason
  }
}

/** A program's functions by name, and the places in them at which RAM is the book's. */
export class Outline {
  readonly program: Program
  readonly functions = new Map<string, VmFunction>()

  constructor(program: Program) {
    this.program = program
    program.classes?.forEach((owner, index) => {
      const [file, commands] = [program.sourceMap.files[index], commandsOf(owner)]
      for (const subroutine of owner.subroutines) {
        const { name, start, end } = subroutine
        // As in the linker, the folder's own function wins over the OS's.
        if (this.functions.has(name)) continue
        const { count } = commands[start] as Command & { count: number }
        const range = { name, locals: count, start, end }
        this.functions.set(name, { ...subroutine, file, owner, commands, range })
      }
    })
  }

  entryOf(name: string): number | undefined {
    const { functions } = this.program
    return functions.find((info) => info.kind === 'function' && info.name === name)?.address
  }

  /** The ROM address of the first code for command `index`, or for a later one that it is fused to. */
  startOf(outline: VmFunction, index: number): number | undefined {
    if (outline.commands[index]?.op === 'label') return this.addressOf(outline, index)
    for (const { file, command, address } of origins(this.program)) {
      if (file === outline.file && command >= index && command < outline.range.end) return address
    }
    return undefined
  }

  /** The ROM address of a `label`, or the address that a `call` returns to. */
  addressOf({ name, file, commands }: VmFunction, index: number): number | undefined {
    const { symbols } = this.program
    const command = commands[index]
    if (command.op === 'label') {
      const symbol = `${name}$${command.label}`
      return Object.hasOwn(symbols, symbol) ? symbols[symbol] : undefined
    }
    let end: number | undefined
    for (const origin of origins(this.program)) {
      if (origin.command === index && origin.file === file) end = origin.end
    }
    return end
  }
}

/** Labels that a later command jumps back to. A run that never ends passes one, or an entry. */
export function loopHeads({ commands, range }: VmFunction): number[] {
  const labels = new Map<string, number>()
  const heads = new Set<number>()
  for (let index = range.start; index < range.end; index++) {
    const command = commands[index]
    if (command.op === 'label') labels.set(command.label, index)
    else if ('label' in command && labels.has(command.label)) {
      heads.add(labels.get(command.label) as number)
    }
  }
  return [...heads]
}

/** The depth of the working stack before a command, where every path agrees on it. */
export function depthAt({ commands, range }: VmFunction, index: number): number | undefined {
  const { depths, varies, overlapsStack } = analyzeFlow(commands, range)
  return varies || overlapsStack ? undefined : depths[index - range.start]
}

/** The commands as text that edits elsewhere leave alone: Jack renumbers labels and variables. */
export function spelling(outline: VmFunction): string[] {
  const { commands, range, owner, kind, locals } = outline
  const heads = new Set(loopHeads(outline))
  return commands.slice(range.start, range.end).map((command, offset) => {
    if (!kind) return formatCommand(command)
    if ('label' in command) return heads.has(range.start + offset) ? 'loop' : command.op
    if (!('segment' in command)) return formatCommand(command)
    const { op, segment, index } = command
    const variables = segment === 'local' ? locals : segment === 'static' ? owner.statics : []
    return `${op} ${segment} ${variables?.[index]?.name ?? index}`
  })
}
