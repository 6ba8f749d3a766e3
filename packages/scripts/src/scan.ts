import { type Position, unclosedComment } from '@nandpack/core'
import { unclosedString } from './problems.ts'
import { ScriptError } from './script-error.ts'

export interface Token extends Position {
  /** A quoted string is a word, without its quotes. */
  kind: 'word' | 'symbol' | 'end'
  text: string
}

const SYMBOL = /<>|<=|>=|!=|[,;!{}=<>]/y
const WORD_END = /[\s\u200b,;!{}=<>"]|\/[/*]|$/g
const STRING = /"[^"\n]*"/y
/** Text pasted from a page brings no-break and zero-width spaces. */
const SPACE = /[\s\u200b]/

export class Scanner {
  readonly #text: string
  #index = 0
  #line = 1
  #lineStart = 0

  constructor(text: string) {
    this.#text = text
  }

  next(): Token {
    this.#skipBlanks()
    const text = this.#text
    const start = this.#index
    if (start >= text.length) return this.#token('end', '', start)
    if (text[start] === '"') {
      STRING.lastIndex = start
      if (!STRING.test(text)) throw new ScriptError(unclosedString(), this.#position())
      return this.#token('word', text.slice(start + 1, STRING.lastIndex - 1), STRING.lastIndex)
    }
    SYMBOL.lastIndex = start
    const symbol = SYMBOL.exec(text)
    if (symbol) return this.#token('symbol', symbol[0], SYMBOL.lastIndex)
    WORD_END.lastIndex = start
    const end = WORD_END.exec(text)?.index ?? text.length
    return this.#token('word', text.slice(start, end), end)
  }

  #position(): Position {
    return { line: this.#line, column: this.#index - this.#lineStart + 1 }
  }

  #token(kind: Token['kind'], text: string, end: number): Token {
    const { line, column } = this.#position()
    this.#index = end
    return { kind, text, line, column }
  }

  #skipBlanks(): void {
    const text = this.#text
    while (this.#index < text.length) {
      const character = text[this.#index]
      if (character === ' ') this.#index++
      else if (character > '/' && character < '~') return
      else if (text.startsWith('/*', this.#index)) {
        const close = text.indexOf('*/', this.#index + 2)
        if (close < 0) throw new ScriptError(unclosedComment(), this.#position())
        this.#skipTo(close + 2)
      } else if (character === '/') {
        // As in the course's tools, one slash is enough.
        const newline = text.indexOf('\n', this.#index)
        this.#index = newline < 0 ? text.length : newline
      } else if (SPACE.test(character)) this.#skipTo(this.#index + 1)
      else return
    }
  }

  #skipTo(end: number): void {
    while (this.#index < end) {
      if (this.#text[this.#index++] !== '\n') continue
      this.#line++
      this.#lineStart = this.#index
    }
  }
}
