import { formatDiagnostic, isError, printable } from '@nandpack/core'
import { formatFault } from '@nandpack/harness'
import type { ScriptResult } from './types.ts'

function details({ message, mismatch, fault, diagnostics }: ScriptResult): string[] {
  if (fault) return [formatFault(fault)]
  if (diagnostics.some(isError)) return diagnostics.filter(isError).map(formatDiagnostic)
  if (!mismatch) return [message]
  const { expected, actual, cells } = mismatch
  const lines = [message]
  if (expected !== undefined) lines.push(`  expected  ${printable(expected)}`)
  if (actual !== undefined) lines.push(`  actual    ${printable(actual)}`)
  if (expected?.length === actual?.length && cells.length > 0) {
    const marks = [...(actual ?? '')].map((character, index) =>
      expected?.[index] === character || expected?.[index] === '*' ? ' ' : '^',
    )
    lines.push(`            ${marks.join('').trimEnd()}`)
  }
  return lines
}

/** The whole verdict as plain text, without the script's name. */
export function formatScriptResult(result: ScriptResult): string {
  return [...details(result), ...result.notes].join('\n')
}
