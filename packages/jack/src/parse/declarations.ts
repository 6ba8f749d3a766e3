import type { Token, VariableList } from '../syntax.ts'
import type { Cursor } from './cursor.ts'

export function parseType(cursor: Cursor): Token | undefined {
  const isPrimitive = cursor.at('int') || cursor.at('char') || cursor.at('boolean')
  return isPrimitive ? cursor.advance() : cursor.expect('name', 'a type')
}

export const parseVariableName = (cursor: Cursor): Token | undefined =>
  cursor.expect('name', "a variable's name")

/** The cursor is at `var`, `field` or `static`. */
export function parseVariableList(cursor: Cursor): VariableList {
  const first = cursor.advance()
  const type = parseType(cursor)
  const names: Token[] = []
  do {
    const name = parseVariableName(cursor)
    if (name) names.push(name)
  } while (cursor.accept(','))
  cursor.semicolon()
  return { first, last: cursor.previous, type, names }
}
