import { MAX_NESTING, nestedTooDeeply } from '@nandpack/core'
import type { Call, Element, Expression, Term, Token, VariableTerm } from '../syntax.ts'
import type { Cursor } from './cursor.ts'

const OPERATORS: ReadonlySet<string> = new Set('+-*/&|<>=')
const CONSTANTS: ReadonlySet<string> = new Set('number string true false null this'.split(' '))

export function parseExpression(cursor: Cursor, depth = 0): Expression | undefined {
  const head = parseTerm(cursor, depth)
  if (!head) return undefined
  const terms = [head]
  const operators: Token[] = []
  while (OPERATORS.has(cursor.kind)) {
    operators.push(cursor.advance())
    const term = parseTerm(cursor, depth)
    if (term) terms.push(term)
  }
  return { first: head.first, last: cursor.previous, terms, operators }
}

function parseTerm(cursor: Cursor, depth: number): Term | undefined {
  const first = cursor.token
  if (depth > MAX_NESTING) return cursor.giveUp(nestedTooDeeply(), first)
  if (cursor.accept('name')) {
    const isCall = cursor.at('(') || cursor.at('.')
    return isCall ? parseCall(cursor, first, depth) : parsePlace(cursor, first, depth)
  }
  if (cursor.accept('(')) {
    const inner = parseExpression(cursor, depth + 1)
    cursor.expect(')')
    return { kind: 'group', first, last: cursor.previous, inner }
  }
  if (cursor.accept('-') || cursor.accept('~')) {
    const operand = parseTerm(cursor, depth + 1)
    return { kind: 'unary', first, last: cursor.previous, operand }
  }
  if (!CONSTANTS.has(cursor.kind)) return cursor.fail('an expression')
  return { kind: 'constant', first, last: cursor.advance() }
}

/** `x` or `x[i]`, of which the name has been read. */
export function parsePlace(cursor: Cursor, first: Token, depth: number): VariableTerm | Element {
  if (!cursor.accept('[')) return { kind: 'variable', first, last: first }
  const index = parseExpression(cursor, depth + 1)
  cursor.expect(']')
  return { kind: 'element', first, last: cursor.previous, index }
}

/** `first` is the name that has been read: a variable, a class, or a method of this object. */
export function parseCall(cursor: Cursor, first: Token, depth: number): Call {
  const receiver = cursor.accept('.') && first
  const name = receiver ? cursor.expect('name', "a subroutine's name") : first
  const values: Expression[] = []
  if (cursor.expect('(') && !cursor.at(')')) {
    do {
      const value = parseExpression(cursor, depth + 1)
      if (value) values.push(value)
    } while (cursor.accept(','))
  }
  const isWhole = cursor.expect(')', '`,` or `)`') !== undefined
  return { kind: 'call', first, last: cursor.previous, receiver, name, arguments: values, isWhole }
}
