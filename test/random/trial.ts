import {
  type CompiledFile,
  compile,
  compileFile,
  type FileCompiler,
  modulesOf,
} from '@nandpack/compiler'
import { CompileError, type Mode, type Program } from '@nandpack/core'
import { type Case, keyAt } from './case.ts'
import { firstDifference, referenceFor } from './difference.ts'
import { Events } from './observed.ts'
import { promisedModes } from './promised-modes.ts'

export interface Failure {
  mode: Mode
  kind: 'difference' | 'refusal' | 'crash'
  message: string
}

export interface Trial {
  /** The modes asked for that promise what the program relies on. */
  compared: Mode[]
  steps: number
  failure?: Failure
}

const MOST_REMEMBERED = 40
const remembered = new Map<string, CompiledFile>()

/** Three modes start from the same objects, and many programs have the same OS. */
const compileOnce: FileCompiler = (name, text, mode) => {
  const key = `${mode} ${name}\n${text}`
  const compiled = remembered.get(key) ?? compileFile(name, text, mode)
  remembered.delete(key)
  remembered.set(key, compiled)
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value as string)
  return compiled
}

export function compileCase({ files, options, room }: Case, optimize: Mode): Program {
  const program = compile(files, { ...options, optimize }, compileOnce)
  if (optimize !== 'speed' || room === undefined) return program
  const least = compile(files, { ...options, optimize: 'size' }, compileOnce).rom.length
  const romWords = least + Math.max(0, Math.floor(room * (program.rom.length - least)))
  const fitted = compile(files, { ...options, optimize }, compileOnce, undefined, romWords)
  if (fitted.rom.length > romWords) throw new Error(`It does not fit ${romWords} words`)
  return fitted
}

/** Compares a program in each mode with the reference, up to the first failure. */
export function trial(tested: Case, modes: Mode[], mostSteps = 1_000_000): Trial {
  const { namesSpareStack } = tested
  const result: Trial = { compared: [], steps: 0 }
  let [mode] = modes
  try {
    const first = compileCase(tested, mode)
    const modules = modulesOf(first)
    const vm = referenceFor(first, modules, new Events(keyAt))
    result.compared = promisedModes(vm, mostSteps, namesSpareStack).filter((promised) =>
      modes.includes(promised),
    )
    result.steps = vm.steps
    for (mode of result.compared) {
      const program = mode === first.options.optimize ? first : compileCase(tested, mode)
      const message = firstDifference(program, modules)
      if (message) return { ...result, failure: { mode, kind: 'difference', message } }
    }
    return result
  } catch (thrown) {
    const kind = thrown instanceof CompileError ? 'refusal' : 'crash'
    return { ...result, failure: { mode, kind, message: String((thrown as Error).stack) } }
  }
}
