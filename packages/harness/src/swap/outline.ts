import { analyzeFlow } from '@nandpack/compiler'
import { origins, type Program } from '@nandpack/core'
import { formatCommand } from '@nandpack/vm'
import { type VmFunction, type VmFunctions, vmFunctions } from '../vm-functions.ts'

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
  readonly functions: VmFunctions

  constructor(program: Program) {
    this.program = program
    this.functions = vmFunctions(program)
  }

  entryOf(name: string): number | undefined {
    const { functions } = this.program
    return functions.find((info) => info.kind === 'function' && info.name === name)?.address
  }

  /** The ROM address of a `label`, or the address that a `call` returns to. */
  addressOf({ name, module }: VmFunction, index: number): number | undefined {
    const { symbols } = this.program
    const command = module.commands[index]
    if (command.op === 'label') {
      const symbol = `${name}$${command.label}`
      return Object.hasOwn(symbols, symbol) ? symbols[symbol] : undefined
    }
    let end: number | undefined
    for (const origin of origins(this.program)) {
      if (origin.command === index && origin.file === module.source.name) end = origin.end
    }
    return end
  }
}

/** Labels that a later command jumps back to. A run that never ends passes one, or an entry. */
export function loopHeads({ module, range }: VmFunction): number[] {
  const labels = new Map<string, number>()
  const heads = new Set<number>()
  for (let index = range.start; index < range.end; index++) {
    const command = module.commands[index]
    if (command.op === 'label') labels.set(command.label, index)
    else if ('label' in command && labels.has(command.label)) {
      heads.add(labels.get(command.label) as number)
    }
  }
  return [...heads]
}

/** The depth of the working stack before a command, where every path agrees on it. */
export function depthAt({ module, range }: VmFunction, index: number): number | undefined {
  const { depths, varies, overlapsStack } = analyzeFlow(module.commands, range)
  return varies || overlapsStack ? undefined : depths[index - range.start]
}

/** The commands as text that edits elsewhere leave alone: Jack renumbers labels and variables. */
export function spelling(outline: VmFunction): string[] {
  const { module, range } = outline
  const { commands, names } = module
  const heads = new Set(loopHeads(outline))
  return commands.slice(range.start, range.end).map((command, offset) => {
    if (!names) return formatCommand(command)
    if ('label' in command) return heads.has(range.start + offset) ? 'loop' : command.op
    if (!('segment' in command)) return formatCommand(command)
    const { op, segment, index } = command
    const variables =
      segment === 'local' ? outline.names?.locals : segment === 'static' ? names.statics : []
    return `${op} ${segment} ${variables?.[index]?.name ?? index}`
  })
}
