import { type Problem, type Range, type Reporter, rangeOf, unclosedComment } from '@nandpack/core'
import * as problems from '../problems.ts'
import type { Node, Token } from '../syntax.ts'
import type { Scanned } from './scanner.ts'

/** A file with this many is not Jack. */
const MAX_SYNTAX_ERRORS = 1000

/**
 * The parser's place among the tokens. After a syntax error it is stuck, and matches no token until
 * `recover` is called. So each rule that was under way returns what it has, and nothing is thrown.
 */
export class Cursor {
  token: Token
  previous: Token
  isStuck = false
  /** With those that were not reported. */
  complaints = 0
  readonly reporter: Reporter
  readonly #tokens: Token[]
  readonly #openComment: Range | undefined
  #hasGivenUp: boolean
  #lastFailure: Token | undefined
  #failures = 0

  constructor({ tokens, openComment, isCutShort }: Scanned, reporter: Reporter) {
    this.reporter = reporter
    this.#tokens = tokens
    this.#openComment = openComment
    this.#hasGivenUp = isCutShort
    this.token = tokens[isCutShort ? tokens.length - 1 : 0]
    this.previous = this.token
  }

  /** That of the next token, or none while the cursor is stuck. */
  get kind(): string {
    return this.isStuck ? '' : this.token.kind
  }

  at(kind: string): boolean {
    return this.kind === kind
  }

  advance(): Token {
    this.previous = this.token
    if (this.token.kind !== 'end') this.token = this.#tokens[this.token.index + 1]
    return this.previous
  }

  /** Goes past a node that was read before. */
  pass<Read extends Node>(node: Read): Read {
    this.token = node.last
    this.advance()
    return node
  }

  accept(kind: string): Token | undefined {
    return this.at(kind) ? this.advance() : undefined
  }

  expect(kind: string, description?: string): Token | undefined {
    return this.accept(kind) ?? this.fail(description ?? `\`${kind}\``)
  }

  /** One that is missing at the end of a line is reported there, and the next line is still read. */
  semicolon(): void {
    if (this.isStuck || this.accept(';')) return
    const { endLine: line, endColumn: column } = this.previous
    if (this.token.line === line && !this.at('}')) this.fail('`;`')
    else this.complain(problems.missingSemicolon, rangeOf({ line, column }, 0))
  }

  /** Reports a syntax error, unless it only follows from the last one. */
  complain(problem: () => Problem, range: Range = this.token): void {
    this.complaints++
    if (this.isStuck || this.#hasGivenUp || this.#lastFailure === this.token) return
    this.#lastFailure = this.token
    if (this.at('end') && this.#reportOpenComment('error')) return
    if (++this.#failures === MAX_SYNTAX_ERRORS) this.giveUp(problem(), range)
    else this.reporter.report(problem, range)
  }

  complainOfToken(expected: string): void {
    const { token, previous } = this
    this.complain(
      () => problems.unexpected(expected, token, previous),
      this.at('end') ? previous : token,
    )
  }

  fail(expected: string): undefined {
    this.complainOfToken(expected)
    this.isStuck = true
  }

  /** For a file that passes a limit: the rest of it is not read. */
  giveUp(problem: Problem, range: Range): undefined {
    this.complaints++
    this.reporter.report(problem, range)
    this.token = this.#tokens[this.#tokens.length - 1]
    this.#hasGivenUp = true
    this.isStuck = true
  }

  /** If the cursor is stuck, skips to one of `resumeAt` and returns true. */
  recover(resumeAt: ReadonlySet<string>): boolean {
    if (!this.isStuck) return false
    this.isStuck = false
    while (!this.at('end') && !resumeAt.has(this.kind)) this.advance()
    this.#lastFailure = this.token
    return true
  }

  /** The course's compiler overlooks an open comment after the class, where it hides nothing. */
  expectEnd(): void {
    if (!this.at('end')) this.complain(problems.afterClass)
    else if (this.#lastFailure !== this.token) this.#reportOpenComment('warning')
  }

  #reportOpenComment(severity: Problem['severity']): boolean {
    const range = this.#openComment
    if (range) this.reporter.report({ ...unclosedComment(), severity }, range)
    return range !== undefined
  }
}
