import { type Declaration, Reporter, type SourceFile, stemOf } from '@nandpack/core'
import { type FunctionNames, MAX_COMMANDS, tooManyCommands, type VmModule } from '@nandpack/vm'
import { Generator } from './generate.ts'
import { parseNut } from './parse.ts'
import { ROUTINE_PARAMETERS, routineCommands } from './runtime.ts'

const untyped = (names: string[]): Declaration[] => names.map((name) => ({ name }))

function functionNames(parameters: string[], locals: string[]): FunctionNames {
  return { kind: 'function', arguments: untyped(parameters), locals: untyped(locals) }
}

/** The OS starts `Main.main`, so the file that has `main` is the class Main, whatever its name. */
export const nutClassName = (fileStem: string, functions: string[]): string =>
  functions.includes('main') ? 'Main' : fileStem.replace(/[^\p{L}\w-]/gu, '_')

export function compileNut(source: SourceFile): VmModule {
  const reporter = new Reporter(source)
  const module = parseNut(source.text, reporter)
  if (reporter.hasErrors) return { source, commands: [], diagnostics: reporter.diagnostics }

  const defined = module.definitions.map(({ name }) => name)
  const className = nutClassName(stemOf(source.name), defined)
  const generator = new Generator(className)
  const functions = new Map<string, FunctionNames>()
  for (const definition of module.definitions) {
    const { name, parameters, locals } = definition
    generator.define(definition)
    functions.set(`${className}.${name}`, functionNames(parameters, locals))
  }
  let { commands } = generator
  for (const [routine, position] of generator.routines) {
    commands = commands.concat(routineCommands(routine, className, module, position))
    functions.set(`${className}.${routine}`, functionNames(ROUTINE_PARAMETERS[routine], []))
  }
  if (commands.length > MAX_COMMANDS) reporter.report(tooManyCommands(), commands[MAX_COMMANDS])
  const statics = module.strings.length > 0 ? [...module.globals, '$strings'] : module.globals
  const names = { className, statics: untyped(statics), fields: [], functions }
  return { source, commands, diagnostics: reporter.diagnostics, names }
}
