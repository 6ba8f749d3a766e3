import { MAX_DIAGNOSTICS } from './limits.ts'
import type { Range } from './range.ts'
import { printable } from './source.ts'
import { counted } from './wording.ts'

/** What is wrong, without saying where. Each package lists its own in `problems.ts`. */
export interface Problem {
  /** Stable: users look it up in docs/diagnostics.md. */
  code: string
  severity: 'error' | 'warning'
  message: string
  remedy?: string
}

export interface Diagnostic extends Problem, Range {
  /** The name within the program's folder. */
  file: string
  /** The source lines around the position; empty where the problem is with a file as a whole. */
  frame: string
}

export function error(code: string, message: string, remedy?: string): Problem {
  return { code, severity: 'error', message, ...(remedy && { remedy }) }
}

export function warning(code: string, message: string, remedy?: string): Problem {
  return { ...error(code, message, remedy), severity: 'warning' }
}

export const isError = (problem: Problem): boolean => problem.severity === 'error'

/** Users' text in backticks, cut short if it is long. */
export function quote(text: string): string {
  return `\`${printable(text.length > 80 ? `${text.slice(0, 80)}…` : text)}\``
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { file, line, column, severity, message, code, frame, remedy } = diagnostic
  const place = frame ? `${printable(file)}:${line}:${column}` : printable(file)
  const heading = `${place}: ${severity}: ${message} [${code}]`
  return [heading, frame, remedy].filter(Boolean).join('\n')
}

/** The first of a flood, and a line that counts the rest if there are any. */
export function cutShort(diagnostics: Diagnostic[]): { shown: Diagnostic[]; rest: string[] } {
  // One file's own count comes just after the limit, and is worth showing.
  const shown = diagnostics.slice(0, MAX_DIAGNOSTICS + 1)
  const hidden = diagnostics.length - shown.length
  return { shown, rest: hidden > 0 ? [`… and ${counted(hidden, 'more problem')}`] : [] }
}

/** A user's mistake. Show its message or diagnostics, never its stack. */
export class CompileError extends Error {
  override readonly name = 'CompileError'
  readonly diagnostics: Diagnostic[]

  constructor(diagnostics: Diagnostic[]) {
    const { shown, rest } = cutShort(diagnostics.filter(isError))
    super([...shown.map(formatDiagnostic), ...rest].join('\n\n'))
    this.diagnostics = diagnostics
    this.stack = `${this.name}: ${this.message}`
  }
}

export function throwIfErrors(diagnostics: Diagnostic[]): void {
  if (diagnostics.some(isError)) throw new CompileError(diagnostics)
}
