import type { Comment, Token } from '@nandpack/jack'
import { moveComment, trimEnd, widthOf } from './comments.ts'
import type { Page } from './page.ts'
import type { Slot } from './plan.ts'
import { hasSpaceBefore, mayBreakBefore } from './spacing.ts'

const INDENT = 4

/** A chain of `else` blocks has no limit of depth, and its blanks would grow as the square. */
const MAX_INDENT = 200

/** A `(` or `[` that is still open. */
interface Bracket {
  /** Of a line that starts within it: under its first term, or one level in if that is below. */
  inner: number
  /** Of a line that starts by closing it. */
  outer: number
  token: Token
}

/** A comment, and how many line ends came before it. */
interface Note {
  comment: Comment
  breaks: number
}

export function print(
  tokens: Token[],
  slots: (Slot | undefined)[],
  source: string,
  page: Page,
): void {
  const printer = new Printer(tokens, source.split('\n'), page)
  for (const token of tokens) printer.print(token, slots[token.index])
}

class Printer {
  readonly #tokens: Token[]
  readonly #source: string[]
  readonly #page: Page
  readonly #brackets: Bracket[] = []
  #depth = 0
  /** The comments that stood above the `{` that was just written. */
  #carried: Note[] = []

  constructor(tokens: Token[], source: string[], page: Page) {
    this.#tokens = tokens
    this.#source = source
    this.#page = page
  }

  print(token: Token, slot: Slot | undefined): void {
    const previous: Token | undefined = this.#tokens[token.index - 1]
    const { notes, breaks } = this.#gapBefore(token, previous)
    if (token.kind === '{' && previous.endLine < token.line) {
      this.#carried = notes
      this.#page.write(' {', token.line)
    } else {
      this.#depth = slot?.depth ?? this.#depth
      this.#place(token, slot, notes, breaks)
    }
  }

  #gapBefore(token: Token, previous?: Token): { notes: Note[]; breaks: number } {
    const notes = this.#carried
    let line = previous?.endLine ?? 0
    // What followed the `{` cannot share a line with the comments that now come first.
    let fewest = notes.length > 0 ? 1 : 0
    for (const comment of token.comments) {
      notes.push({ comment, breaks: Math.max(comment.line - line, fewest) })
      line = comment.endLine
      fewest = 0
    }
    this.#carried = []
    return { notes, breaks: Math.max(token.line - line, fewest) }
  }

  #place(token: Token, slot: Slot | undefined, notes: Note[], breaks: number): void {
    const page = this.#page
    const isOpening = token.index > 3 && this.#tokens[token.index - 1].kind === '{'
    const isClosing = token.kind === '}'
    const keepsEmptyLines = slot !== undefined && slot.start !== 'same-line'
    let lacksEmptyLine =
      slot?.start === 'apart' && breaks < 2 && notes.every((note) => note.breaks < 2)
    let hasBroken = false
    const breakLine = (indent: number, asked: number): void => {
      const isApart = asked > 1 && keepsEmptyLines && (hasBroken || !isOpening)
      page.newLine(Math.min(indent, MAX_INDENT), isApart || lacksEmptyLine)
      lacksEmptyLine = false
      hasBroken = true
    }

    for (const [index, { comment, breaks: asked }] of notes.entries()) {
      if (asked === 0) this.#comment(comment, ' ')
      else if (asked === 1 && this.#continues(notes[index - 1]?.comment, comment)) {
        page.continueRemark(trimEnd(comment.text), comment.line)
        hasBroken = true
      } else {
        this.#hang(token)
        const deeper = isClosing && slot?.start === 'new-line' ? INDENT : 0
        breakLine(this.#indentOf(slot) + deeper, asked)
        this.#comment(comment, '')
      }
    }
    if (token.kind === 'end') return

    const staysBroken =
      breaks > 0 && (notes.length > 0 || (!slot && mayBreakBefore(this.#tokens, token)))
    const closed = token.kind === ')' || token.kind === ']' ? this.#brackets.pop() : undefined
    if (staysBroken || (keepsEmptyLines && (!hasBroken || isClosing))) {
      this.#hang(token)
      const isBound = isClosing || token.kind === 'else'
      breakLine(closed?.outer ?? this.#indentOf(slot), isBound ? 1 : breaks)
    } else if (
      notes.length > 0 ? !');,]'.includes(token.kind) : hasSpaceBefore(this.#tokens, token)
    ) {
      page.write(' ', token.line)
    }
    // A string goes on after a backslash at the end of a line.
    if (token.endLine === token.line) page.write(token.text, token.line)
    else page.writeLines(token.text.split('\n'), token.line)
    if (token.kind === '(' || token.kind === '[') {
      this.#brackets.push({ inner: page.column, outer: page.indent, token })
    }
  }

  /** The line is about to end before `token`. If a bracket is the last on it, nothing lines up. */
  #hang(token: Token): void {
    const bracket = this.#brackets.at(-1)
    if (bracket?.token.index === token.index - 1) bracket.inner = bracket.outer + INDENT
  }

  #indentOf(slot: Slot | undefined): number {
    if (slot) return slot.depth * INDENT
    return this.#brackets.at(-1)?.inner ?? (this.#depth + 1) * INDENT
  }

  #comment(comment: Comment, space: string): void {
    const page = this.#page
    if (comment.endLine > comment.line) {
      page.write(space, comment.line)
      const lines = moveComment(comment.text, this.#columnOf(comment), page.column)
      page.writeLines(lines, comment.line)
    } else if (space) {
      page.remark(trimEnd(comment.text), comment.line)
    } else {
      page.write(trimEnd(comment.text), comment.line)
    }
  }

  /** Whether it was written straight under a `//` comment at the end of a line of code. */
  #continues(above: Comment | undefined, comment: Comment): boolean {
    if (!above?.text.startsWith('//') || !comment.text.startsWith('//')) return false
    return this.#page.hasRemark && this.#columnOf(above) === this.#columnOf(comment)
  }

  #columnOf({ line, column }: Comment): number {
    return widthOf(this.#source[line - 1].slice(0, column - 1))
  }
}
