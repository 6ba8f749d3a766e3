import { basename, dirname } from 'node:path'
import { type Builder, findPrograms, isFolder, readSources } from '@nandpack/builder'
import { isProgramFile } from '@nandpack/compiler'
import { CompileError, counted, extensionOf, grouped, isChipFile } from '@nandpack/core'
import { isFailure } from '@nandpack/scripts'
import { beginCoverage } from '../coverage.ts'
import { attempt, diagnosticRecords, newDiagnostics, printDiagnostics } from '../diagnostics.ts'
import { Refusal } from '../errors.ts'
import type { Invocation } from '../invocation.ts'
import { formatJunit, suiteOfFolder } from '../junit.ts'
import { requireOutput, writeOutput } from '../output.ts'
import { createBuilder, requirePaths, unreadSources } from '../programs.ts'
import { stopwatch } from '../stopwatch.ts'
import {
  colors,
  MARKS,
  print,
  printError,
  printJson,
  shortPath,
  showPath,
  showProgress,
} from '../terminal.ts'
import { planTests } from '../test-plan.ts'
import {
  errorVerdict,
  formatVerdict,
  showTitle,
  type Verdict,
  verdictsOn,
  verdictsOnChip,
} from '../verdicts.ts'
import { duration } from '../wording.ts'

/** With more scripts than this, the first failures have left the screen by the end. */
const SCREENFUL = 10

const isScript = (name: string): boolean => isProgramFile(name) && extensionOf(name) === '.tst'
const isTested = (name: string): boolean => isScript(name) || isChipFile(name)

export default function test(invocation: Invocation): boolean {
  const { paths, flags } = invocation
  const elapsed = stopwatch()
  requirePaths(paths)
  requireOutput('--junit', flags.junit, '.xml')
  const endCoverage = beginCoverage(invocation)
  const builder = createBuilder(flags)
  const places = [...new Set(paths.flatMap((path) => findPrograms(path, isTested)))]
  const folders = places
    .map((place, index) => testAt(place, `[${index + 1}/${places.length}]`, builder, invocation))
    .filter((verdicts) => verdicts.length > 0)
  const verdicts = folders.flat()
  if (flags.junit) writeOutput(flags.junit, formatJunit(folders.map(suiteOfFolder)))
  if (verdicts.length === 0) {
    throw new Refusal(`There is no .tst script at or below ${paths.map(showPath).join(', ')}`)
  }
  endCoverage()
  const printSummary = flags.json ? printError : print
  printSummary(summary(verdicts, elapsed(), flags.json))
  return verdicts.some(({ status }) => status === 'passed') && !verdicts.some(isFailure)
}

/** Tests a folder, a single program file or chip, or one script. */
function testAt(
  place: string,
  position: string,
  builder: Builder,
  invocation: Invocation,
): Verdict[] {
  const { json, os } = invocation.flags
  const only = isScript(basename(place)) && !isFolder(place) ? basename(place) : undefined
  const path = only ? dirname(place) : place
  const sources = attempt(() => readSources(path, { os }))
  const seen = new Set<string>()

  function report(verdict: Verdict, folder: string): Verdict {
    printDiagnostics(newDiagnostics(verdict, seen), folder)
    if (json) printJson(recordOf(verdict, folder))
    else print(formatVerdict(verdict))
    return verdict
  }

  if (sources instanceof CompileError) {
    return [report(errorVerdict(place, sources), unreadSources(path).folder)]
  }
  const { scripts, chips, earlierChips } = planTests(path, sources)
  const verdicts = (only ? [only] : scripts).flatMap((script) => {
    showProgress(`${position} ${showPath(place)}`)
    return verdictsOn(script, sources, builder, invocation).map((verdict) =>
      report(verdict, sources.folder),
    )
  })
  const compared = (only ? [] : chips).flatMap((chip) =>
    verdictsOnChip(chip, sources, verdicts, earlierChips).map((verdict) =>
      report(verdict, sources.folder),
    ),
  )
  return [...verdicts, ...compared]
}

function recordOf(verdict: Verdict, folder: string): object {
  const { ran, status, message, notes, cost, details, mismatch, ms } = verdict
  const [script, passed] = [shortPath(verdict.path), status === 'passed']
  const diagnostics = diagnosticRecords(verdict.diagnostics, folder)
  return {
    script,
    passed,
    status,
    message,
    notes,
    ran,
    ...cost,
    details,
    mismatch,
    diagnostics,
    ms,
  }
}

function summary(verdicts: Verdict[], ms: number, isBrief = false): string {
  const failures = verdicts.filter(isFailure)
  const passed = verdicts.filter(({ status }) => status === 'passed').length
  const skipped = verdicts.length - failures.length - passed
  const parts = [
    passed > 0 ? colors.green(`${grouped(passed)} passed`) : 'none passed',
    failures.length > 0 && colors.red(`${grouped(failures.length)} failed`),
    skipped > 0 && `${grouped(skipped)} skipped`,
  ]
  const ofScripts = verdicts.filter(({ path }) => !isChipFile(path))
  const scripts = new Set(ofScripts.map(({ path }) => path)).size
  const runs = scripts < ofScripts.length ? ` in ${counted(ofScripts.length, 'run')}` : ''
  const compared = verdicts.length - ofScripts.length
  const chips = compared > 0 ? ` and ${counted(compared, 'chip')}` : ''
  const line = `${counted(scripts, 'script')}${runs}${chips}: ${parts.filter(Boolean).join(', ')} ${colors.dim(`(${duration(ms)})`)}`
  if (isBrief) return line
  const recap = verdicts.length > SCREENFUL ? failures : []
  const lines = recap.map((verdict) => `${MARKS.failed} ${showTitle(verdict)}\n`)
  return `\n${lines.length > 0 ? `${colors.bold('Failed:')}\n${lines.join('')}\n` : ''}${line}`
}
