import { CompileError, diagnose, diagnoseFile, grouped, KBD } from '@nandpack/core'
import { formatLeaks } from '@nandpack/harness'
import { describeMismatch, matches } from './comparison.ts'
import type { Folder } from './folder.ts'
import { withImpliedComparison } from './implied.ts'
import { Interpreter } from './interpreter.ts'
import { MAX_CHIP_CYCLES, MAX_SCRIPT_CYCLES } from './limits.ts'
import { parseScript } from './parse.ts'
import { refusal } from './refusal.ts'
import { ScriptError } from './script-error.ts'
import { findStatement, type Script, type Statement } from './syntax.ts'
import type { Target } from './target.ts'
import { TARGETS } from './targets.ts'
import type { ScriptOptions, Verdict } from './types.ts'

/** How much longer a program may run after a mismatch, to see whether it was only slow. */
const GRACE_STEPS = 1_000_000

/** One run of a script, on a fresh machine. A user's mistake is a verdict, not thrown. */
export function verdictOf(script: Script, folder: Folder, options: ScriptOptions): Verdict {
  return (
    withoutRunning(script) ??
    execute(script, TARGETS[script.machine](folder, options), folder, options)
  )
}

export function readScript(folder: Folder, name: string): Script {
  try {
    return withImpliedComparison(parseScript(folder.read(name)), folder.files)
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error
    const diagnostics = [diagnoseFile(error.problem, name)]
    return { source: { name, text: '' }, machine: 'cpu', statements: [], diagnostics }
  }
}

const isEndless = (statement: Statement): boolean =>
  'count' in statement && statement.count === Number.POSITIVE_INFINITY

const pressesKey = (statement: Statement): boolean =>
  statement.op === 'set' && statement.variable === `RAM[${KBD}]`

function withoutRunning({ statements, diagnostics }: Script): Verdict | undefined {
  if (diagnostics.length > 0) return refusal(diagnostics)
  const compares = findStatement(statements, ({ op }) => op === 'compare-to')
  if (compares || !findStatement(statements, isEndless)) return undefined
  const message = 'It repeats without limit and compares nothing, so it is meant to be watched'
  return { status: 'skipped', message }
}

function execute(script: Script, target: Target, folder: Folder, options: ScriptOptions): Verdict {
  const { statements, source } = script
  const { hardware } = target
  const maxSteps = options.maxCycles ?? (hardware ? MAX_CHIP_CYCLES : MAX_SCRIPT_CYCLES)
  const interpreter = new Interpreter(target, folder, maxSteps)
  let verdict: Verdict
  try {
    if (!findStatement(statements, ({ op }) => op === 'load')) target.load()
    interpreter.run(statements)
    const leaked = options.checkMemory ? leakNotes(target) : []
    verdict = judge(interpreter, target, script)
    if (leaked.length > 0) verdict.notes = [...(verdict.notes ?? []), ...leaked]
  } catch (error) {
    if (error instanceof CompileError) verdict = refusal(error.diagnostics)
    else if (error instanceof ScriptError) {
      const position = interpreter.current ?? { line: 1, column: 1 }
      verdict = refusal([diagnose(error.problem, source, position)])
    } else throw error
  }
  const { steps, output, outputFile, echoes, columns } = interpreter
  verdict = hardware?.explain(verdict, columns) ?? verdict
  return { ...verdict, cycles: steps, output, outputFile, echoes }
}

function leakNotes(target: Target): string[] {
  if (!target.leaks) return []
  const leaks = target.leaks()
  if (!leaks) return ['Memory was not checked: what ran is assembly, and not Jack or VM code.']
  // A fault cuts short the code that would have disposed of them.
  return target.fault ? [] : formatLeaks(leaks).map((line) => `Leaked ${line.trim()}.`)
}

function judge(interpreter: Interpreter, target: Target, script: Script): Verdict {
  const { mismatch, compared } = interpreter
  const { fault, falseStart } = target
  if (fault) {
    const message = falseStart ? `${falseStart}. ${fault.message}` : fault.message
    return { status: 'failed', message, fault: { ...fault, message } }
  }
  if (mismatch) {
    const notes =
      compared > 0 && mismatch.cells.length > 0 ? ranOut(interpreter, target, script) : []
    if (falseStart) notes.unshift(`${falseStart}.`)
    return { status: 'failed', message: describeMismatch(mismatch), mismatch, notes }
  }
  if (compared === 0) return { status: 'skipped', message: 'It ran, but compares no values' }
  return { status: 'passed', message: 'Comparison ended successfully' }
}

/** Says so if the program was cut short, and whether more time is all that it needs. */
function ranOut(interpreter: Interpreter, target: Target, { statements }: Script): string[] {
  const more = target.loaded ? target.finish(GRACE_STEPS) : 0
  if (more === 0) return []
  if (more === undefined) {
    if (findStatement(statements, pressesKey) || target.runsForEver) return []
    const later = `${grouped(GRACE_STEPS)} ${target.unit} after the script's end`
    return [
      `The program is still running ${later}. If it is meant to halt, look for an endless loop.`,
    ]
  }
  const cured = matches(interpreter.mismatch?.expected ?? '', interpreter.row())
  return [
    `The script's ${target.unit} ran out before the program finished. With ${more} more it halts, ${cured ? 'and' : 'but not'} with the expected values.`,
  ]
}
