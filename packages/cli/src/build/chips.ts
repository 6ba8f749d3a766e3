/** A chip is built only to be checked: there is no file to write for it. */
import { basename, join } from 'node:path'
import { readSources } from '@nandpack/builder'
import {
  CompileError,
  type Diagnostic,
  isChipFile,
  isError,
  printable,
  stemOf,
} from '@nandpack/core'
import { diagnosticsOf, onlyDeclares, recentChip } from '@nandpack/hdl'
import { attempt, diagnosticRecords, newDiagnostics, printDiagnostics } from '../diagnostics.ts'
import type { Flags } from '../invocation.ts'
import { unreadSources } from '../programs.ts'
import { stopwatch } from '../stopwatch.ts'
import { colors, MARKS, print, printJson, shortPath } from '../terminal.ts'
import { duration } from '../wording.ts'

/** Each place is a folder of chips, or one chip. Says whether none has an error. */
export const checkChips = (places: string[], flags: Flags): boolean =>
  places.flatMap((place) => checkPlace(place, flags)).every(Boolean)

function checkPlace(place: string, { json }: Flags): boolean[] {
  const sources = attempt(() => readSources(place))
  const { folder } = unreadSources(place)
  const seen = new Set<string>()

  function report(
    path: string,
    diagnostics: Diagnostic[],
    compiled: string[],
    ms: number,
  ): boolean {
    const name = stemOf(path)
    const passed = !diagnostics.some(isError)
    printDiagnostics(newDiagnostics({ diagnostics }, seen), folder)
    if (json) {
      const warnings = diagnostics.filter((one) => !isError(one)).length
      const found = { warnings, diagnostics: diagnosticRecords(diagnostics, folder) }
      printJson({
        name,
        path: shortPath(path),
        passed,
        words: null,
        compiled,
        outputs: [],
        ...found,
        ms,
      })
    } else {
      const outcome = passed ? `no errors ${colors.dim(`(${duration(ms)})`)}` : 'not built'
      print(`${passed ? MARKS.passed : MARKS.failed} ${colors.bold(printable(name))}: ${outcome}`)
    }
    return passed
  }

  if (sources instanceof CompileError) return [report(place, sources.diagnostics, [], 0)]
  const isWhole = place === folder
  return (isWhole ? Object.keys(sources.files).filter(isChipFile) : [basename(place)]).flatMap(
    (file) => {
      const elapsed = stopwatch()
      const { outcome, read } = recentChip(sources.files, stemOf(file))
      const diagnostics = diagnosticsOf(outcome)
      if (isWhole && onlyDeclares(file, diagnostics)) return []
      return report(join(folder, file), diagnostics, [...read.keys()], elapsed())
    },
  )
}
