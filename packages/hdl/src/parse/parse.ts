import { type Problem, type Range, type Reporter, rangeOf, unclosedComment } from '@nandpack/core'
import { MAX_PIN_WIDTH } from '../limits.ts'
import * as problems from '../problems.ts'
import { type Scanned, scan } from './scan.ts'
import type { ChipSyntax, Connection, Name, PartSyntax, PinDeclaration, Side } from './syntax.ts'

const WORD = /^[\p{L}\w]/u
const NAME = /^\p{L}[\p{L}\d.-]*$/u
const NUMBER = /^\d+$/

/** It never fails: after a mistake it goes on from the next part. */
export function parseChip(text: string, reporter: Reporter): ChipSyntax {
  return new Parser(scan(text), reporter).chip()
}

class Parser {
  readonly #tokens: Name[]
  readonly #openComment?: Range
  readonly #reporter: Reporter
  #index = 0
  /** One mistake makes several tokens unexpected, so a statement reports only its first. */
  #hasFailed = false

  constructor({ tokens, openComment }: Scanned, reporter: Reporter) {
    this.#openComment = openComment
    this.#tokens = tokens
    this.#reporter = reporter
  }

  chip(): ChipSyntax {
    const chip: ChipSyntax = { inputs: [], outputs: [], parts: [] }
    if (!this.#keyword('CHIP')) {
      this.#expected('`CHIP`')
      return chip
    }
    chip.name = this.#name("the chip's name")
    this.#expect('{')
    if (this.#keyword('IN')) chip.inputs = this.#pins()
    if (this.#keyword('OUT')) chip.outputs = this.#pins()
    const partsKeyword = this.#keyword('PARTS')
    if (partsKeyword) this.#expect(':')
    // The web IDE's files for the chips that the course gives have `BUILTIN` after `PARTS:`.
    const builtIn = this.#startsPart() ? undefined : this.#keyword('BUILTIN')
    if (builtIn) {
      chip.builtIn = this.#token.text === ';' ? builtIn : this.#name("a built-in chip's name")
      this.#expect(';')
    } else {
      if (!partsKeyword) this.#expected('`PARTS:`')
      chip.partsKeyword = partsKeyword
      chip.parts = this.#parts()
    }
    // Which pins are clocked follows from the parts, so the list is read and not used.
    if (this.#keyword('CLOCKED')) this.#pins()
    this.#expect('}')
    if (this.#token.text !== '') this.#expected('the end of the file')
    return chip
  }

  #pins(): PinDeclaration[] {
    const pins: PinDeclaration[] = []
    while (this.#token.text !== ';') {
      const name = this.#name("a pin's name")
      if (!name) break
      pins.push({ name, width: this.#accept('[') ? this.#width() : 1 })
      if (!this.#accept(',')) break
    }
    if (this.#expect(';')) this.#hasFailed = false
    return pins
  }

  #width(): number {
    const token = this.#token
    const width = this.#number() ?? 1
    this.#expect(']')
    if (width >= 1 && width <= MAX_PIN_WIDTH) return width
    this.#fail(problems.badWidth(token.text), token)
    return 1
  }

  #parts(): PartSyntax[] {
    const parts: PartSyntax[] = []
    while (!['', '}', 'CLOCKED'].includes(this.#token.text) || this.#startsPart()) {
      const start = this.#index
      if (this.#startsPart()) this.#hasFailed = false
      const name = this.#name("a part's name")
      if (name) parts.push(this.#part(name))
      if (this.#index === start) this.#index++
      while (this.#hasFailed && !['', '}'].includes(this.#token.text) && !this.#startsPart()) {
        this.#index++
      }
    }
    return parts
  }

  #startsPart(): boolean {
    return WORD.test(this.#token.text) && this.#tokens[this.#index + 1].text === '('
  }

  #part(name: Name): PartSyntax {
    const connections: Connection[] = []
    if (this.#expect('(')) {
      while (this.#token.text !== ')') {
        const pin = this.#side("a pin of the part's")
        if (!pin) break
        const signal = this.#expect('=') ? this.#side('a pin, `true` or `false`') : undefined
        connections.push({ pin, signal })
        if (!signal || !this.#accept(',')) break
      }
      if (this.#expect(')', '`,` or `)`')) this.#expect(';')
    }
    return { name, connections, ...this.#from(name) }
  }

  #side(what: string): Side | undefined {
    // The next line's part is no pin, but follows one that is being typed.
    const name = this.#startsPart() ? this.#expected(what) : this.#name(what)
    if (!name) return undefined
    if (!this.#accept('[')) return { name, ...this.#from(name) }
    const low = this.#number()
    const high = this.#accept('..') ? this.#number() : low
    if (!this.#expect(']', '`..` or `]`') || low === undefined || high === undefined)
      return undefined
    return { name, bits: [low, high], ...this.#from(name) }
  }

  #name(what: string): Name | undefined {
    const token = this.#token
    if (!WORD.test(token.text)) return this.#expected(what)
    if (!NAME.test(token.text)) this.#fail(problems.badName(token.text), token)
    this.#index++
    return token
  }

  #number(): number | undefined {
    if (!NUMBER.test(this.#token.text)) return this.#expected('a number')
    return Number(this.#tokens[this.#index++].text)
  }

  #keyword(keyword: string): Name | undefined {
    const token = this.#token
    if (token.text.toUpperCase() !== keyword) return undefined
    if (token.text !== keyword) this.#reporter.report(problems.keywordCase(token.text), token)
    this.#index++
    return token
  }

  #accept(symbol: string): boolean {
    const found = this.#token.text === symbol
    if (found) this.#index++
    return found
  }

  #expect(symbol: string, what = `\`${symbol}\``): boolean {
    if (this.#accept(symbol)) return true
    const { endLine: line, endColumn: column } = this.#tokens[this.#index - 1]
    // What is missing at the end of a line belongs there, not at the start of the next.
    const at = this.#token.line > line ? rangeOf({ line, column: column - 1 }, 1) : this.#token
    this.#fail(symbol === ';' ? problems.missingSemicolon() : this.#unexpected(what), at)
    return false
  }

  #expected(what: string): undefined {
    this.#fail(this.#unexpected(what), this.#token)
  }

  #unexpected(what: string): Problem {
    return problems.unexpected(what, this.#token.text)
  }

  #fail(problem: Problem, at: Range): void {
    // After the chip's end, the course's simulator lets a comment stay open.
    const comment = this.#token.text === '' ? this.#openComment : undefined
    if (!this.#hasFailed)
      this.#reporter.report(comment ? unclosedComment() : problem, comment ?? at)
    this.#hasFailed = true
  }

  /** From `start` to the last token read. */
  #from({ line, column }: Range): Range {
    const { endLine, endColumn } = this.#tokens[this.#index - 1]
    return { line, column, endLine, endColumn }
  }

  get #token(): Name {
    return this.#tokens[this.#index]
  }
}
