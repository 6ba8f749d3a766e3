import { type Diagnostic, diagnose, MAX_DIAGNOSTICS, stemOf } from '@nandpack/core'
import { type CommandRange, findAccesses, splitFunctions, type VmModule } from '@nandpack/vm'
import { missingReturn } from '../problems.ts'
import { FunctionTranslator } from './function-translator.ts'
import type { CallSite, Definition, TranslatorMode, VmObject } from './object.ts'

export interface Translation {
  object: VmObject
  warnings: Diagnostic[]
}

/** Translates a module that has no errors. `delayFunction` gets the exact delay loop as its body. */
export function translate(
  module: VmModule,
  mode: TranslatorMode,
  delayFunction?: string,
): Translation {
  const { commands, source } = module
  const warnings: Diagnostic[] = []
  const accesses = findAccesses(module)
  const definitions = splitFunctions(commands).map((range): Definition => {
    const { name, locals } = range
    const translator = new FunctionTranslator(commands, range, mode, name ?? stemOf(source.name))
    const isDelay = name !== undefined && name === delayFunction
    const fragment = isDelay
      ? translator.translateAsDelay()
      : translator.listing(accesses).translate()
    const runsOff = fragment.traps.some(({ kind }) => kind === 'missing-return')
    if (name !== undefined && runsOff && warnings.length < MAX_DIAGNOSTICS) {
      warnings.push(diagnose(missingReturn(name), source, commands[range.end - 1]))
    }
    const { line, column } = commands[range.start]
    return { name, locals, line, column, fragment, ...referencesIn(module, range) }
  })
  return { object: { definitions, commandCount: commands.length }, warnings }
}

export function referencesIn(
  module: VmModule,
  range: CommandRange,
): Pick<Definition, 'calls' | 'statics'> {
  const calls: CallSite[] = []
  const statics = new Set<number>()
  // A string literal is a call for each character, and one diagnostic would do for them all.
  const seen = new Set<string>()
  for (let index = range.start; index < range.end; index++) {
    const command = module.commands[index]
    if ('segment' in command && command.segment === 'static') statics.add(command.index)
    if (command.op !== 'call') continue
    const { name, count, line, column } = command
    const key = `${count} ${name}`
    if (!seen.has(key)) calls.push({ name, count, line, column })
    seen.add(key)
  }
  return { calls, statics: [...statics] }
}
