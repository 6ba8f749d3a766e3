import { type Diagnostic, isError, printable } from '@nandpack/core'
import type { Verdict } from './types.ts'

export function refusal(diagnostics: Diagnostic[]): Verdict {
  const { file, line, message } = diagnostics.find(isError) ?? diagnostics[0]
  return { status: 'error', message: `${printable(file)}:${line}: ${message}`, diagnostics }
}
