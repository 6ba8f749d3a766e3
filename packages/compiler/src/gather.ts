import {
  CompileError,
  type Diagnostic,
  diagnoseFile,
  diagnosticsOf,
  ENTRY,
  MAIN,
  type ResolvedOptions,
  throwIfErrors,
} from '@nandpack/core'
import { MAX_COMMANDS, tooManyCommands } from '@nandpack/vm'
import type { FileCompiler, Unit } from './compile-file.ts'
import type { Input } from './input.ts'
import { MAX_FUNCTIONS } from './limits.ts'
import { checkDuplicates } from './link/checks.ts'
import { checkAcrossClasses } from './link/cross-class.ts'
import { checkInitOrder } from './link/init-order.ts'
import { addOsClasses, type OsClasses, osClasses } from './os.ts'
import { tooManyFunctions } from './problems.ts'
import { refuseProgram } from './strict.ts'
import type { TranslatorMode } from './translator/object.ts'
import { mayTestSomethingElse, namesInUse, standInFor } from './under-test.ts'
import { chooseUnit, sourceGroups } from './units.ts'

export interface Gathered {
  /** The folder's files in order, then the OS classes that they need. */
  units: Unit[]
  os: OsClasses
  mode: TranslatorMode
  /** Whether the OS's `Sys.init`, if it is linked, is the entry point. */
  osStarts: boolean
  /** Those that take more than one file to find. */
  warnings: Diagnostic[]
}

/** Compiles each file of a program, and throws all their errors together. */
export function gather(input: Input, compileOne: FileCompiler): Gathered {
  const { files, options } = input
  const mode = options.optimize === 'none' ? 'none' : 'standard'
  const make = (name: string): Unit => {
    const text = files[name]
    return { name, text, compiled: compileOne(name, text, mode), isOs: false }
  }
  let commands = 0
  let functions = 0
  const units = sourceGroups(namesInUse(files, options.underTest)).map((group) => {
    const unit = chooseUnit(group, options.prefer, make)
    commands += unit.compiled.object.commandCount
    functions += unit.compiled.object.definitions.length
    if (commands <= MAX_COMMANDS && functions <= MAX_FUNCTIONS) return unit
    const problem = commands > MAX_COMMANDS ? tooManyCommands() : tooManyFunctions()
    throw new CompileError([diagnoseFile(problem, unit.name)])
  })
  const os = osClasses(input, mode, compileOne)
  const osStarts = startsThroughOs(units, options)
  addOsClasses(units, os, [...(osStarts ? [ENTRY] : []), ...units.flatMap(calleesIfBroken)])
  const acrossClasses = checkAcrossClasses(units, os.keys(), options.strict)
  throwIfErrors([
    ...units.flatMap(({ compiled }) => diagnosticsOf(compiled, options.strict)),
    ...checkDuplicates(units),
    ...acrossClasses,
  ])
  if (options.strict) throwIfErrors(refuseProgram(units))
  return {
    units,
    os,
    mode,
    osStarts,
    warnings: [...acrossClasses, ...checkInitOrder(units), ...checkUnderTest(units, input)],
  }
}

/** A file with errors has no code to link, but its calls of the OS are still checked. */
function calleesIfBroken({ compiled: { object, references } }: Unit): string[] {
  if (!references || object.commandCount > 0) return []
  return [...new Set(references.calls.map(({ name }) => name))]
}

/** The OS starts a program that has a `Main.main` and no other way to start. */
function startsThroughOs(units: Unit[], { bootstrap }: ResolvedOptions): boolean {
  if (bootstrap !== 'auto') return bootstrap !== 'none'
  const names = units.flatMap(({ compiled }) => compiled.object.definitions.map(({ name }) => name))
  return names.includes(MAIN) && !names.includes(undefined)
}

function checkUnderTest(units: Unit[], { files, options: { underTest } }: Input): Diagnostic[] {
  if (!underTest || mayTestSomethingElse(underTest, files)) return []
  const linked = units.map(({ name }) => name)
  const problem = standInFor(underTest, linked, files)
  return problem ? [diagnoseFile(problem, linked[0])] : []
}
