import type { Range } from '@nandpack/core'
import type { Command } from '@nandpack/vm'
import type { Meaning, ResolvedClass, ResolvedSubroutine, Variable } from './resolve/meanings.ts'
import type { Token } from './syntax.ts'

/** All that was made of a subroutine about which there was nothing to report. */
export interface Kept {
  text: string
  tokens: Token[]
  /** By place in `tokens`. */
  meanings: (Meaning | undefined)[]
  resolved: ResolvedSubroutine
  /** None until the class has no errors. */
  commands?: Command[]
}

const LONGEST_HEADING = 200

const headingAt = (text: string, start: number): string =>
  text.slice(start, start + LONGEST_HEADING).split('(', 1)[0]

/**
 * What a new reading of a file may take from the last. The scanner takes a subroutine whose text
 * has not changed, and moves it to its new line. The later phases then find it by its first token.
 */
export class Earlier {
  readonly #class: ResolvedClass
  readonly #byHeading: Map<string, Kept>
  readonly #taken = new Map<Token, Kept>()

  constructor(resolved: ResolvedClass, kept: Kept[]) {
    this.#class = resolved
    this.#byHeading = new Map(kept.map((one) => [headingAt(one.text, 0), one]))
  }

  /** `first` has been scanned at `start`. The subroutine's own first token takes its place. */
  take(source: string, start: number, first: Token): Kept | undefined {
    const heading = headingAt(source, start)
    const kept = this.#byHeading.get(heading)
    if (kept?.tokens[0].column !== first.column) return undefined
    if (source.slice(start, start + kept.text.length) !== kept.text) return undefined
    this.#byHeading.delete(heading)
    this.#taken.set(kept.tokens[0], kept)
    move(kept, first)
    return kept
  }

  startingAt(first: Token): Kept | undefined {
    return this.#taken.get(first)
  }

  /** The earlier statics and fields, if `now` declares the same. Only then do names keep their meanings. */
  variablesLike(now: ResolvedClass): Variable[] | undefined {
    const outline = ({ name, statics, fields }: ResolvedClass): string =>
      [name, ...[...statics, ...fields].map((one) => `${one.kind} ${one.type} ${one.name}`)].join()
    const { statics, fields } = this.#class
    return outline(now) === outline(this.#class) ? [...statics, ...fields] : undefined
  }
}

function move({ tokens, resolved, commands = [] }: Kept, to: Token): void {
  const [lines, places] = [to.line - tokens[0].line, to.index - tokens[0].index]
  if (lines !== 0 || places !== 0) moveTokens(tokens, lines, places)
  tokens[0].comments = to.comments
  if (lines === 0) return
  for (const call of resolved.calls) moveRange(call, lines)
  for (const command of commands) command.line += lines
}

function moveTokens(tokens: Token[], lines: number, places: number): void {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]
    token.index += places
    token.line += lines
    token.endLine += lines
    if (token.comments.length > 0) for (const comment of token.comments) moveRange(comment, lines)
  }
}

function moveRange(range: Range, lines: number): void {
  range.line += lines
  range.endLine += lines
}
