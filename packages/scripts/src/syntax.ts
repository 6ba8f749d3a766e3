import type { Diagnostic, Position, SourceFile } from '@nandpack/core'
import type { ScriptResult } from './types.ts'

export interface Column {
  variable: string
  format: 'B' | 'D' | 'X' | 'S'
  left: number
  width: number
  right: number
  /** Whether the script gives it no format. */
  isBare?: boolean
}

export const OPERATORS = ['=', '<>', '<', '>', '<=', '>='] as const

/** Each side is a number, a variable or, failing those, text. */
export interface Condition {
  left: string
  operator: (typeof OPERATORS)[number]
  right: string
}

export type ChipAction = 'eval' | 'tick' | 'tock'

export type Statement = Position &
  (
    | { op: 'load'; file?: string }
    | { op: 'output-file' | 'compare-to'; file: string }
    | { op: 'output-list'; columns: Column[] }
    | { op: 'output' | 'stop' | 'resetRam' | ChipAction }
    /** `ROM32K load Max.hack` */
    | { op: 'fill'; part: string; file: string }
    | { op: 'set'; variable: string; value: number }
    | { op: 'echo'; text: string }
    /** `ticktock`, `vmstep` or `tick, tock`. The parser folds a block of nothing else into one. */
    | { op: 'step'; count: number }
    | { op: 'repeat'; count: number; body: Statement[] }
    | { op: 'while'; condition: Condition; body: Statement[] }
  )

export interface Script {
  source: SourceFile
  machine: ScriptResult['machine']
  statements: Statement[]
  diagnostics: Diagnostic[]
}

/** The first statement, at any depth, that passes the test. */
export function findStatement(
  statements: Statement[],
  test: (statement: Statement) => boolean,
): Statement | undefined {
  for (const statement of statements) {
    if (test(statement)) return statement
    const inner = 'body' in statement && findStatement(statement.body, test)
    if (inner) return inner
  }
  return undefined
}
