import type { Diagnostic as Underline } from '@codemirror/lint'
import type { Text } from '@codemirror/state'
import type { Diagnostic } from '@nandpack/core'

/** The text may have changed since the diagnostic was made, so the position is kept within it. */
export function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines))
  return Math.min(from + column - 1, to)
}

export function underline(diagnostic: Diagnostic, doc: Text): Underline {
  const { line, column, endLine, endColumn, severity, message, remedy, code } = diagnostic
  const from = offsetOf(doc, line, column)
  return {
    from,
    to: Math.max(from, offsetOf(doc, endLine, endColumn)),
    severity,
    source: code,
    message: [message, remedy].join('\n').trim(),
  }
}
