import { MAX_NESTING, nestedTooDeeply } from '@nandpack/core'
import type { Earlier } from '../kept.ts'
import * as problems from '../problems.ts'
import type { Block, Compound, Do, Let, Return, Statement, Token, VariableList } from '../syntax.ts'
import type { Cursor } from './cursor.ts'
import { parseVariableList, parseVariableName } from './declarations.ts'
import { parseCall, parseExpression, parsePlace } from './expressions.ts'
import { MEMBER_STARTS, STATEMENT_BOUNDARIES } from './token-sets.ts'

interface OpenBlock {
  block: Block
  owner?: Compound
  /** How many `if` and `while` blocks it is within. */
  depth: number
}

/** Reads what follows `brace`, up to the `}` that matches it. Declarations go to `locals`. */
export function parseBody(
  cursor: Cursor,
  brace: Token,
  locals: VariableList[],
  earlier?: Earlier,
): Block {
  return new BodyParser(cursor, locals, earlier).parse(brace)
}

/** Open blocks are kept in a list, not on the call stack, so that `else` chains have no limit. */
class BodyParser {
  readonly #cursor: Cursor
  readonly #locals: VariableList[]
  readonly #earlier: Earlier | undefined
  readonly #open: OpenBlock[] = []

  constructor(cursor: Cursor, locals: VariableList[], earlier: Earlier | undefined) {
    this.#earlier = earlier
    this.#cursor = cursor
    this.#locals = locals
  }

  get #innermost(): OpenBlock {
    return this.#open[this.#open.length - 1]
  }

  parse(brace: Token): Block {
    const cursor = this.#cursor
    const body = this.#enter(brace, 0)
    while (this.#open.length > 0 && !cursor.at('end') && !MEMBER_STARTS.has(cursor.kind)) {
      const compound = this.#step(body)
      if (cursor.recover(STATEMENT_BOUNDARIES) && !cursor.accept(';') && cursor.at('{')) {
        // The block of a broken `if` or `while` still needs its `}`, and may have an `else`.
        const { token } = cursor
        this.#enterBody(compound ?? this.#add({ kind: 'stray', first: token, last: token }))
      }
    }
    if (this.#open.length > 0) {
      cursor.complainOfToken(`\`}\` to close the \`{\` of line ${this.#innermost.block.first.line}`)
    }
    while (this.#open.length > 0) this.#close()
    return body
  }

  /** Reads a statement as far as any block, or a `}`. Returns an `if` or `while` that it began. */
  #step(body: Block): Compound | undefined {
    const cursor = this.#cursor
    const { kind } = cursor
    if (kind === 'if' || kind === 'while') return this.#compound(kind)
    const kept = this.#earlier?.statementsAt(cursor.token)
    if (kept) for (const statement of kept) this.#add(cursor.pass(statement))
    else if (kind === 'let') this.#add(parseLet(cursor))
    else if (kind === 'do') this.#add(parseDo(cursor))
    else if (kind === 'return') this.#add(parseReturn(cursor))
    else if (kind === 'var') this.#variables(body.statements.length > 0)
    else if (cursor.accept('}')) this.#leave()
    else cursor.fail('a statement')
    return undefined
  }

  #add<Added extends Statement>(statement: Added): Added {
    this.#innermost.block.statements.push(statement)
    return statement
  }

  #variables(isLate: boolean): void {
    const cursor = this.#cursor
    if (isLate) cursor.reporter.report(problems.lateDeclaration('var'), cursor.token)
    this.#locals.push(parseVariableList(cursor))
  }

  #compound(kind: 'if' | 'while'): Compound {
    const cursor = this.#cursor
    const first = cursor.advance()
    cursor.expect('(')
    const condition = parseExpression(cursor)
    cursor.expect(')')
    const statement = this.#add<Compound>({ kind, first, last: cursor.previous, condition })
    if (cursor.at('{')) this.#enterBody(statement)
    else cursor.fail('`{`')
    return statement
  }

  #enterBody(owner: Compound): void {
    const cursor = this.#cursor
    const depth = this.#innermost.depth + 1
    const brace = cursor.advance()
    owner.body = this.#enter(brace, depth, owner)
    if (depth <= MAX_NESTING) return
    cursor.giveUp(nestedTooDeeply(), brace)
    cursor.recover(MEMBER_STARTS)
  }

  #enter(first: Token, depth: number, owner?: Compound): Block {
    const block: Block = { first, last: first, statements: [] }
    this.#open.push({ block, owner, depth })
    return block
  }

  #close(): OpenBlock {
    const closed = this.#open.pop() as OpenBlock
    closed.block.last = this.#cursor.previous
    if (closed.owner) closed.owner.last = closed.block.last
    return closed
  }

  #leave(): void {
    const { owner } = this.#close()
    if (owner && owner.kind !== 'while' && !owner.elseBody && this.#cursor.at('else')) {
      this.#else(owner)
    } else {
      while (this.#isInElseIf()) this.#close()
    }
  }

  #isInElseIf(): boolean {
    const open = this.#open.at(-1)
    return open?.owner !== undefined && open.block.first.kind === 'if'
  }

  #else(owner: Compound): void {
    const cursor = this.#cursor
    owner.elseKeyword = cursor.advance()
    const first = cursor.at('if') ? cursor.token : cursor.expect('{')
    if (first) owner.elseBody = this.#enter(first, this.#innermost.depth, owner)
  }
}

function parseLet(cursor: Cursor): Let {
  const first = cursor.advance()
  const name = parseVariableName(cursor)
  const target = name && parsePlace(cursor, name, 0)
  cursor.expect('=')
  const value = parseExpression(cursor)
  cursor.semicolon()
  return { kind: 'let', first, last: cursor.previous, target, value }
}

function parseDo(cursor: Cursor): Do {
  const first = cursor.advance()
  const name = cursor.expect('name', 'a call')
  const call = name && parseCall(cursor, name, 0)
  cursor.semicolon()
  return { kind: 'do', first, last: cursor.previous, call }
}

function parseReturn(cursor: Cursor): Return {
  const first = cursor.advance()
  const value = cursor.at(';') || cursor.at('}') ? undefined : parseExpression(cursor)
  cursor.semicolon()
  return { kind: 'return', first, last: cursor.previous, value }
}
