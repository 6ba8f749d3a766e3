import type { Position, Range } from '@nandpack/core'

export const compare = (a: Position, b: Position): number => a.line - b.line || a.column - b.column

export const endOf = ({ endLine, endColumn }: Range): Position => ({
  line: endLine,
  column: endColumn,
})

/** A cursor just after a name is on it. */
export const touches = (range: Range, at: Position): boolean =>
  compare(range, at) <= 0 && compare(at, endOf(range)) <= 0

export const overlap = (a: Range, b: Range): boolean => touches(a, b) || touches(b, a)

/** Without the other fields of a token or a mention. */
export const plain = ({ line, column, endLine, endColumn }: Range): Range => ({
  line,
  column,
  endLine,
  endColumn,
})
