import { basename } from 'node:path'
import type { Sources } from '@nandpack/builder'
import { counted, type Diagnostic, isChipFile, isError, printable } from '@nandpack/core'
import { isFailure } from '@nandpack/scripts'
import { newDiagnostics, printDiagnostics } from './diagnostics.ts'
import { colors, MARKS, print, printError, printJson, shortPath, showPath } from './terminal.ts'
import { formatVerdict, type Verdict } from './verdicts.ts'
import { duration, indent } from './wording.ts'

export interface Outcome {
  /** Missing where it could not be built, or has only chips. */
  words?: number
  diagnostics: Diagnostic[]
  verdicts: Verdict[]
  /** Where there are chips: the verdicts that were reached anew. The rest stand from before. */
  fresh?: Verdict[]
}

interface Rebuild extends Outcome, Pick<Sources, 'name' | 'folder'> {
  path: string
  ms: number
}

export function reportRebuild(rebuild: Rebuild, asJson?: boolean): void {
  const { path, name, folder, words, verdicts, fresh = verdicts, ms } = rebuild
  const seen = new Set<string>()
  const diagnostics = [rebuild, ...fresh].flatMap((part) => newDiagnostics(part, seen))
  printDiagnostics(diagnostics, folder)
  const failures = verdicts.filter(isFailure)
  const isBuilt = rebuild.fresh ? !rebuild.diagnostics.some(isError) : words !== undefined
  const isSound = isBuilt && failures.length === 0
  const areAllSkipped = verdicts.length > 0 && verdicts.every(({ status }) => status === 'skipped')
  const passed = isSound && !areAllSkipped
  if (asJson) {
    for (const verdict of fresh.filter(isFailure)) printError(formatVerdict(verdict))
    const tested = rebuild.fresh?.map((verdict) => basename(verdict.path))
    printJson({ name, passed, ms, path: shortPath(path), tested })
    return
  }
  const title = colors.bold(path === process.cwd() ? printable(name) : showPath(path))
  const time = colors.dim(`(${duration(ms)}, at ${new Date().toTimeString().slice(0, 8)})`)
  const mark = passed ? MARKS.passed : isSound ? MARKS.skipped : MARKS.failed
  print(`${mark} ${title}: ${summary(rebuild)} ${time}`)
  // Where a save touched only some chips, the user wants to hear of them even if they pass.
  const isPartial = fresh.length < verdicts.length
  for (const verdict of fresh) {
    if (isPartial || verdict.status !== 'passed' || verdict.notes.length > 0)
      print(indent(formatVerdict(verdict)))
  }
}

/** A reader of the JSON must not be left with the program's last pass. */
export function reportGone(path: string, name: string, asJson?: boolean): void {
  printError(`${showPath(path)} is gone`)
  if (asJson) printJson({ name, passed: false, ms: 0, path: shortPath(path) })
}

function summary({ words, verdicts: all, fresh }: Outcome): string {
  if (words === undefined && !fresh) return 'not built'
  const verdicts = all.filter(({ path }) => !isChipFile(path))
  const chips = all.filter(({ path }) => isChipFile(path))
  const agreeing = chips.filter(({ status }) => status === 'passed').length
  const passes = verdicts.filter(({ status }) => status === 'passed').length
  const unit = new Set(verdicts.map(({ path }) => path)).size < verdicts.length ? 'run' : 'script'
  const scripts =
    verdicts.length > 0 ? `${passes} of ${counted(verdicts.length, unit)} passed` : 'no scripts'
  const parts = [
    words !== undefined && counted(words, 'word'),
    scripts,
    chips.length > 0 && `${agreeing} of ${counted(chips.length, 'chip')} as the built-in`,
  ]
  return parts.filter(Boolean).join(', ')
}
