import { latestProgram, type Program, printable, requireSources } from '@nandpack/core'
import { currentVersion, type Machine } from '@nandpack/harness'
import { type Chip, isChip, type LiveChip } from '@nandpack/hdl'
import {
  folderOfChip,
  formatScriptResult,
  isFailure,
  resultsOf,
  runScripts,
  type ScriptOptions,
  type ScriptResult,
  testChip,
} from '@nandpack/scripts'
import type { Verdict } from './verdict.ts'

const programOf = (received: unknown): Program =>
  (received as Machine | undefined)?.program ?? currentVersion(received as Program)

function chipOf(received: unknown): Chip | undefined {
  const chip = (received as LiveChip | undefined)?.chip ?? received
  return isChip(chip) ? latestProgram(chip) : undefined
}

export function toPassScripts(received: unknown, options?: ScriptOptions): Verdict {
  const chip = chipOf(received)
  if (chip) return judge(chip, testChip(chip, options))
  const program = programOf(received)
  requireSources(program, '`toPassScripts`')
  return judge(program, runScripts(program, options))
}

export function toPassScript(received: unknown, name: string, options?: ScriptOptions): Verdict {
  const chip = chipOf(received)
  if (chip) return judge(chip, resultsOf(folderOfChip(chip), name, options))
  const program = programOf(received)
  return judge(program, resultsOf(program, name, options))
}

function judge(program: Program | Chip, results: ScriptResult[]): Verdict {
  const failed = results.filter(isFailure)
  const pass = failed.length === 0 && results.some(({ passed }) => passed)
  const message = (): string => {
    if (results.length === 0) return `${printable(program.name)} has no scripts`
    if (pass) return `Expected a script of ${printable(program.name)} to fail`
    return (failed.length > 0 ? failed : results)
      .map((result) => `${printable(result.title)}: ${formatScriptResult(result)}`)
      .join('\n\n')
  }
  const cells = failed[0]?.mismatch?.cells ?? []
  if (cells.length === 0) return { pass, message }
  const [expected, actual] = (['expected', 'actual'] as const).map((side) =>
    cells.map((cell) => `${cell.column} = ${cell[side]}`).join('\n'),
  )
  return { pass, message, expected, actual }
}
