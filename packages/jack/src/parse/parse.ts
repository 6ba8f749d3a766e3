import type { Reporter, SubroutineKind } from '@nandpack/core'
import type { Earlier } from '../kept.ts'
import * as problems from '../problems.ts'
import type { ClassNode, Parameter, Subroutine, VariableList } from '../syntax.ts'
import { Cursor } from './cursor.ts'
import { parseType, parseVariableList, parseVariableName } from './declarations.ts'
import { scan } from './scanner.ts'
import { parseBody } from './statements.ts'
import { BODY_STARTS, MEMBER_STARTS } from './token-sets.ts'

/** Gives a tree for any text. Syntax errors go to `reporter`. */
export function parseClass(text: string, reporter: Reporter, earlier?: Earlier): ClassNode {
  const scanned = scan(text, reporter, earlier)
  const cursor = new Cursor(scanned, reporter)
  const first = cursor.token
  cursor.expect('class')
  const name = cursor.expect('name', "the class's name")
  cursor.expect('{')
  let hasSkipped = cursor.recover(MEMBER_STARTS)

  const variables: VariableList[] = []
  const subroutines: Subroutine[] = []
  while (!cursor.at('}') && !cursor.at('end')) {
    const { kind, token } = cursor
    if (kind === 'static' || kind === 'field') {
      if (subroutines.length > 0) reporter.report(problems.lateDeclaration(kind), token)
      variables.push(parseVariableList(cursor))
    } else if (MEMBER_STARTS.has(kind)) {
      const kept = earlier?.subroutineAt(token)
      subroutines.push(kept ? cursor.pass(kept.resolved.node) : parseSubroutine(cursor, earlier))
    } else {
      cursor.fail('a declaration or `}`')
    }
    if (cursor.recover(MEMBER_STARTS)) hasSkipped = true
  }
  const isClosed = cursor.accept('}') !== undefined
  if (!isClosed) cursor.complainOfToken('`}` to end the class')
  cursor.expectEnd()

  const mayLackMembers =
    hasSkipped || !isClosed || !cursor.at('end') || subroutines.some((one) => !one.hasWholeHeading)
  const { tokens } = scanned
  return { first, last: cursor.previous, name, variables, subroutines, tokens, mayLackMembers }
}

function parseSubroutine(cursor: Cursor, earlier: Earlier | undefined): Subroutine {
  const { complaints } = cursor
  const first = cursor.advance()
  const kind = first.kind as SubroutineKind
  const returnType = cursor.accept('void') ?? parseType(cursor)
  const name = cursor.expect('name', `the ${kind}'s name`)
  const parameters = parseParameters(cursor)
  const hasWholeHeading = !cursor.isStuck
  const locals: VariableList[] = []
  const heading = { kind, first, returnType, name, parameters, hasWholeHeading, locals }
  if (!name) return { ...heading, last: cursor.previous, isWhole: false }
  cursor.recover(BODY_STARTS)
  if (!cursor.accept('{')) cursor.complainOfToken('`{`')
  const body = parseBody(cursor, cursor.previous, locals, earlier)
  return { ...heading, last: body.last, body, isWhole: cursor.complaints === complaints }
}

function parseParameters(cursor: Cursor): Parameter[] {
  const parameters: Parameter[] = []
  if (!cursor.expect('(') || cursor.accept(')')) return parameters
  do {
    const type = parseType(cursor)
    if (type) parameters.push({ type, name: parseVariableName(cursor) })
  } while (cursor.accept(','))
  cursor.expect(')', '`,` or `)`')
  return parameters
}
