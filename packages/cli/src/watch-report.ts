import type { Sources } from '@nandpack/builder'
import { counted, type Diagnostic, printable } from '@nandpack/core'
import { isFailure } from '@nandpack/scripts'
import { printDiagnostics } from './diagnostics.ts'
import { colors, MARKS, print, printError, printJson, shortPath, showPath } from './terminal.ts'
import { formatVerdict, newDiagnostics, type Verdict } from './verdicts.ts'
import { duration, indent } from './wording.ts'

export interface Outcome {
  /** Missing where it could not be built. */
  words?: number
  diagnostics: Diagnostic[]
  verdicts: Verdict[]
}

interface Rebuild extends Outcome, Pick<Sources, 'name' | 'folder'> {
  path: string
  ms: number
}

export function reportRebuild(rebuild: Rebuild, asJson?: boolean): void {
  const { path, name, folder, words, verdicts, ms } = rebuild
  const seen = new Set<string>()
  const diagnostics = [rebuild, ...verdicts].flatMap((part) => newDiagnostics(part, seen))
  printDiagnostics(diagnostics, folder)
  const failures = verdicts.filter(isFailure)
  const isSound = words !== undefined && failures.length === 0
  const areAllSkipped = verdicts.length > 0 && verdicts.every(({ status }) => status === 'skipped')
  const passed = isSound && !areAllSkipped
  if (asJson) {
    for (const verdict of failures) printError(formatVerdict(verdict))
    printJson({ name, passed, ms, path: shortPath(path) })
    return
  }
  const title = colors.bold(path === process.cwd() ? printable(name) : showPath(path))
  const time = colors.dim(`(${duration(ms)}, at ${new Date().toTimeString().slice(0, 8)})`)
  const mark = passed ? MARKS.passed : isSound ? MARKS.skipped : MARKS.failed
  print(`${mark} ${title}: ${summary(rebuild)} ${time}`)
  for (const verdict of verdicts) {
    if (verdict.status !== 'passed' || verdict.notes.length > 0)
      print(indent(formatVerdict(verdict)))
  }
}

/** A reader of the JSON must not be left with the program's last pass. */
export function reportGone(path: string, name: string, asJson?: boolean): void {
  printError(`${showPath(path)} is gone`)
  if (asJson) printJson({ name, passed: false, ms: 0, path: shortPath(path) })
}

function summary({ words, verdicts }: Outcome): string {
  if (words === undefined) return 'not built'
  const passes = verdicts.filter(({ status }) => status === 'passed').length
  const unit = new Set(verdicts.map(({ path }) => path)).size < verdicts.length ? 'run' : 'script'
  const scripts =
    verdicts.length > 0 ? `${passes} of ${counted(verdicts.length, unit)} passed` : 'no scripts'
  return `${counted(words, 'word')}, ${scripts}`
}
