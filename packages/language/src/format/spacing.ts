import type { Token } from '@nandpack/jack'

const TERM_ENDS = new Set('name number string true false null this ) ]'.split(' '))
const OPERATORS = new Set('+-*/&|<>=')
const NO_SPACE_BEFORE = new Set(';,.)[]')
const NO_SPACE_AFTER = new Set('([.~')

const isBinary = (tokens: Token[], { kind, index }: Token): boolean =>
  OPERATORS.has(kind) && TERM_ENDS.has(tokens[index - 1].kind)

export function hasSpaceBefore(tokens: Token[], token: Token): boolean {
  const previous = tokens[token.index - 1]
  if (NO_SPACE_BEFORE.has(token.kind) || NO_SPACE_AFTER.has(previous.kind)) return false
  if (previous.kind === '-') return isBinary(tokens, previous)
  if (previous.kind === '{') return token.kind !== '}'
  return !(token.kind === '(' && previous.kind === 'name')
}

/** Whether a line that the author broke there, within a statement, stays broken. */
export function mayBreakBefore(tokens: Token[], token: Token): boolean {
  const previous = tokens[token.index - 1]
  if (token.kind === ')') return previous.kind !== '('
  const isAfterOpening = previous.kind === ',' || previous.kind === '(' || previous.kind === '['
  return isAfterOpening || isBinary(tokens, previous) || isBinary(tokens, token)
}
