import { compile, modulesOf } from '@nandpack/compiler'
import { CompileError, type Mode } from '@nandpack/core'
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

/** Compares a program in each mode with the reference, up to the first failure. */
export function trial(
  { files, options, namesSpareStack }: Case,
  modes: Mode[],
  mostSteps = 1_000_000,
): Trial {
  const result: Trial = { compared: [], steps: 0 }
  let [mode] = modes
  try {
    const first = compile(files, { ...options, optimize: mode })
    const modules = modulesOf(first)
    const vm = referenceFor(first, modules, new Events(keyAt))
    result.compared = promisedModes(vm, mostSteps, namesSpareStack).filter((promised) =>
      modes.includes(promised),
    )
    result.steps = vm.steps
    for (mode of result.compared) {
      const program =
        mode === first.options.optimize ? first : compile(files, { ...options, optimize: mode })
      const message = firstDifference(program, modules)
      if (message) return { ...result, failure: { mode, kind: 'difference', message } }
    }
    return result
  } catch (thrown) {
    const kind = thrown instanceof CompileError ? 'refusal' : 'crash'
    return { ...result, failure: { mode, kind, message: String((thrown as Error).stack) } }
  }
}
