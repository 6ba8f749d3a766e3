/** `check --os DIR PATH…`: the user's own programs, run on the user's classes. */
import { compile, isSourceFile } from '@nandpack/compiler'
import { CompileError, isOsFile, type Options, OS_PREFIX, type Program } from '@nandpack/core'
import { createMachine, formatFault } from '@nandpack/harness'
import { formatScriptResult, isFailure, runScripts } from '@nandpack/scripts'
import { failed, passed, type UserProgram, type Verdict } from '../tool/judge.ts'
import type { Files } from '../tool/tool.ts'
import { osClassOf } from './own-classes.ts'

/** How long a program with no script runs. */
const CYCLES = 100_000_000

export function verdictOnProgram(program: UserProgram, osFiles: Files, options: Options): Verdict {
  const { path, name } = program
  // Copies of OS classes beside the program would stand in for those under test.
  const files = Object.fromEntries(
    Object.entries(program.files).filter(([file]) => !osClassOf(file)),
  )
  const withOs = (classes: Files) => ({ ...options, name, os: 'folder', osFiles: classes })
  const outcomeWith = (
    classes: Files,
  ): { linked?: Program; failure?: string; summary?: string } => {
    try {
      const linked = compile(files, withOs(classes))
      const results = runScripts(linked, { fromSources: true })
      const wrong = results.find(isFailure)
      if (wrong) return { failure: `${wrong.script}: ${formatScriptResult(wrong)}` }
      if (results.some((result) => result.passed)) return { linked, summary: 'Its scripts pass' }
      const { fault } = createMachine(linked).run({ cycles: CYCLES })
      const summary = 'It has no script to pass, and runs without a fault'
      return fault ? { failure: formatFault(fault) } : { linked, summary }
    } catch (thrown) {
      if (thrown instanceof CompileError) return { failure: thrown.message }
      throw thrown
    }
  }
  const unusable = (message: string): Verdict => failed(path, { mistake: 'os-not-used', message })
  if (!Object.keys(files).some(isSourceFile))
    return unusable('It has no sources to link with an OS')
  const { linked, failure, summary } = outcomeWith(osFiles)
  if (failure !== undefined) {
    return outcomeWith({}).failure === undefined
      ? failed(path, { mistake: 'os-fault', message: failure })
      : unusable(`It fails with the bundled OS too, so it says nothing about yours. ${failure}`)
  }
  const isOwn = (file: string): boolean => isOsFile(file) && file.slice(OS_PREFIX.length) in osFiles
  if (!linked?.sourceMap.files.some(isOwn)) return unusable('It calls none of your classes')
  return passed(path, summary as string)
}
