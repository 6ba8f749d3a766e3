import { codeFrame } from './code-frame.ts'
import { type Diagnostic, isError, type Problem } from './diagnostic.ts'
import { MAX_DIAGNOSTICS, MAX_FILE_SIZE } from './limits.ts'
import { fileTooLarge, moreProblems, notText } from './problems.ts'
import { type Range, rangeAt } from './range.ts'
import type { Position, SourceFile } from './source.ts'

export function diagnose(problem: Problem, source: SourceFile, at: Position | Range): Diagnostic {
  return { ...problem, file: source.name, ...rangeAt(source, at), frame: codeFrame(source, at) }
}

/** A diagnostic about a file or folder as a whole. */
export function diagnoseFile(problem: Problem, file: string): Diagnostic {
  return { ...problem, file, line: 1, column: 1, endLine: 1, endColumn: 1, frame: '' }
}

/** Why no parser should be given this file, if there is a reason. */
export function checkReadable({ name, text }: SourceFile): Diagnostic | undefined {
  if (text.length > MAX_FILE_SIZE) return diagnoseFile(fileTooLarge(), name)
  return text.includes('\0') ? diagnoseFile(notText(), name) : undefined
}

const byPosition = (a: Position, b: Position): number => a.line - b.line || a.column - b.column

/** Collects one file's diagnostics, and cuts a flood short with a count. */
export class Reporter {
  readonly #source: SourceFile
  readonly #shown: Diagnostic[] = []
  readonly #refusals = new Map<string, Diagnostic>()
  readonly #counts = { error: 0, warning: 0 }

  constructor(source: SourceFile) {
    this.#source = source
  }

  /** An error that is costly to word (a spelling suggestion, say) can be passed as a function. */
  report(problem: Problem | (() => Problem), position: Position | Range): void {
    if (typeof problem === 'function') {
      if (this.#counts.error < MAX_DIAGNOSTICS) this.report(problem(), position)
      else this.#counts.error++
    } else if (this.#counts[problem.severity]++ < MAX_DIAGNOSTICS) {
      this.#shown.push(diagnose(problem, this.#source, position))
    }
  }

  /**
   * For what we accept and the course's tools refuse, which under `strict` is an error. Otherwise
   * a warning is reported as usual, and an error is not reported at all.
   */
  refuse(problem: Problem, position: Position | Range): void {
    if (!isError(problem)) this.report(problem, position)
    // A habit is named once in a file, not on every line.
    if (this.#refusals.has(problem.message) || this.#refusals.size >= MAX_DIAGNOSTICS) return
    const refusal = diagnose({ ...problem, severity: 'error' }, this.#source, position)
    this.#refusals.set(problem.message, refusal)
  }

  /** The errors that `strict` adds. They are kept apart so that one cached result serves both. */
  get refusals(): Diagnostic[] {
    return [...this.#refusals.values()]
  }

  get hasErrors(): boolean {
    return this.#counts.error > 0
  }

  get diagnostics(): Diagnostic[] {
    const all = this.#shown.toSorted(byPosition)
    for (const severity of ['warning', 'error'] as const) {
      const hidden = this.#counts[severity] - MAX_DIAGNOSTICS
      if (hidden > 0) all.push(diagnoseFile(moreProblems(hidden, severity), this.#source.name))
    }
    return all
  }
}

/** A file's diagnostics, with its refusals in place of their warnings where `strict` is on. */
export function diagnosticsOf(
  { diagnostics, refusals = [] }: { diagnostics: Diagnostic[]; refusals?: Diagnostic[] },
  strict: boolean | undefined,
): Diagnostic[] {
  if (!strict || refusals.length === 0) return diagnostics
  const refused = new Set(refusals.map(({ message }) => message))
  const others = diagnostics.filter(({ message }) => !refused.has(message))
  return [...others, ...refusals].sort(byPosition)
}
