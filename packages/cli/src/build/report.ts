import type { Build } from '@nandpack/builder'
import {
  counted,
  type Diagnostic,
  isError,
  printable,
  ROM_SIZE,
  wordsByFunction,
} from '@nandpack/core'
import { diagnosticRecords, printDiagnostics } from '../diagnostics.ts'
import type { Flags } from '../invocation.ts'
import { colors, MARKS, print, printJson, shortPath, showPath } from '../terminal.ts'
import { duration } from '../wording.ts'
import type { Job } from './jobs.ts'
import { formatSizes } from './sizes.ts'

export interface Result {
  job: Job
  /** Missing if the program does not compile. */
  build?: Build
  diagnostics: Diagnostic[]
  written: string[]
  ms: number
}

export const hasPassed = ({ diagnostics }: Result): boolean => !diagnostics.some(isError)

export function report(result: Result, flags: Flags): void {
  printDiagnostics(result.diagnostics, result.job.sources.folder)
  if (flags.json) printJson(recordOf(result, flags))
  else print(describe(result, flags))
}

function recordOf(result: Result, flags: Flags): object {
  const { job, build, diagnostics, written, ms } = result
  return {
    name: job.sources.name,
    path: shortPath(job.path),
    passed: hasPassed(result),
    words: build?.program.rom.length ?? null,
    compiled: build?.compiled ?? [],
    outputs: written.map(shortPath),
    warnings: diagnostics.filter((diagnostic) => !isError(diagnostic)).length,
    diagnostics: diagnosticRecords(diagnostics, job.sources.folder),
    ms,
    ...(flags.sizes && { functions: build ? wordsByFunction(build.program) : [] }),
  }
}

function describe(result: Result, flags: Flags): string {
  const { job, build, written, ms } = result
  const mark = hasPassed(result) ? MARKS.passed : MARKS.failed
  const title = `${mark} ${colors.bold(printable(job.sources.name))}`
  if (!build) return `${title}: not built`
  const { program } = build
  const words = program.rom.length
  const size = `${counted(words, 'word')}, ${Math.ceil((100 * words) / ROM_SIZE)}% of the ROM`
  const files = written.length > 0 ? written.map(showPath) : ['nothing written']
  return [
    `${title}: ${size} ${colors.dim(`(${duration(ms)})`)}`,
    ...files.map((file) => colors.dim(`  ${file}`)),
    ...(flags.sizes && program.functions.length > 0 ? ['', formatSizes(program), ''] : []),
  ].join('\n')
}
