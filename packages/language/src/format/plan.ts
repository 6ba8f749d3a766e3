import {
  type Block,
  type ClassNode,
  type Compound,
  type Node,
  type Token,
  walkStatements,
} from '@nandpack/jack'

/** Where a brace, an `else`, or the first token of a statement or declaration goes. */
export interface Slot {
  /** `apart` is a new line with an empty one before it. */
  start: 'same-line' | 'new-line' | 'apart'
  depth: number
}

/**
 * How a block is set:
 *
 *     flat   if (key = 81) { let exit = true; }
 *     link   else { if (key = 90) {      and, at the end of the chain, } } }
 *     tall   its statements below it, one level in
 *
 * Jack has no `else if`, and links keep a long chain of choices from drifting to the right. A block
 * is flat or a link only where its author began it so.
 */
type Shape = 'flat' | 'link' | 'tall'

/** The most characters, without blanks, in a flat block. */
const MAX_FLAT = 100

/** By the token's index. Tokens with no slot are within a statement. */
export const plan = (tree: ClassNode): (Slot | undefined)[] => new Planner(tree.tokens).plan(tree)

class Planner {
  readonly #tokens: Token[]
  readonly #slots: (Slot | undefined)[]
  /** The open blocks, and the last statement of each so far. */
  readonly #open: { shape: Shape | 'else-if'; previous?: Node }[] = []
  #depth = 0
  #lastClosed?: Shape

  constructor(tokens: Token[]) {
    this.#tokens = tokens
    this.#slots = new Array(tokens.length)
  }

  plan(tree: ClassNode): (Slot | undefined)[] {
    this.#put(tree.first, 'new-line')
    this.#enter(this.#tokens[tree.first.index + 2], 'tall')
    for (const list of tree.variables) this.#statement(list)
    let isAfterFlat = false
    for (const [index, { first, locals, body }] of tree.subroutines.entries()) {
      if (!body) continue
      const isFlat = this.#isFlat(body)
      const isFirst = index === 0 && tree.variables.length === 0
      this.#put(first, isFirst || (isFlat && isAfterFlat) ? 'new-line' : 'apart')
      isAfterFlat = isFlat
      this.#enter(body.first, isFlat ? 'flat' : 'tall')
      for (const list of locals) this.#statement(list)
      this.#statements(body)
      this.#leave(body.last)
    }
    this.#leave(tree.last)
    this.#put(this.#tokens[this.#tokens.length - 1], 'new-line')
    return this.#slots
  }

  #statements(body: Block): void {
    walkStatements(body, {
      enter: (statement) => {
        this.#statement(statement)
        if (!('body' in statement) || !statement.body) return
        this.#enter(statement.body.first, this.#isFlat(statement.body) ? 'flat' : 'tall')
      },
      turnToElse: (statement) => this.#else(statement as Required<Compound>),
      leave: ({ body, elseBody }) => this.#leave(((elseBody ?? body) as Block).last),
    })
  }

  /** Simple statements that share a line stay together: games keep their tables and sprites so. */
  #statement(node: Node): void {
    const block = this.#open[this.#open.length - 1]
    const { previous, shape } = block
    const isInRow =
      previous !== undefined && mayShareLine(previous, node) && this.#isOnSameLine(node.first)
    this.#put(node.first, shape !== 'tall' || isInRow ? 'same-line' : 'new-line')
    block.previous = node
  }

  #else({ body, elseKeyword, elseBody }: Required<Compound>): void {
    this.#leave(body.last)
    const isElseIf = elseBody.first.kind === 'if'
    const isFlat = this.#isFlat(isElseIf ? (elseBody.statements[0] as Compound).body : elseBody)
    const stays = this.#lastClosed === 'flat' && isFlat && this.#isOnSameLine(elseKeyword)
    this.#put(elseKeyword, stays ? 'same-line' : 'new-line')
    if (isElseIf) this.#open.push({ shape: 'else-if' })
    else this.#enter(elseBody.first, isFlat ? 'flat' : this.#isLink(elseBody) ? 'link' : 'tall')
  }

  #enter(brace: Token, shape: Shape): void {
    this.#put(brace, 'same-line')
    this.#open.push({ shape })
    if (shape === 'tall') this.#depth++
  }

  #leave(brace: Token): void {
    const shape = this.#open.pop()?.shape
    if (shape === undefined || shape === 'else-if') return
    if (shape === 'tall') this.#depth--
    const joins = this.#lastClosed !== 'flat' || this.#isOnSameLine(brace)
    this.#put(brace, shape === 'flat' || (shape === 'link' && joins) ? 'same-line' : 'new-line')
    this.#lastClosed = shape
  }

  #put(token: Token, start: Slot['start']): void {
    this.#slots[token.index] = { start, depth: this.#depth }
  }

  #isOnSameLine(token: Token): boolean {
    return this.#tokens[token.index - 1].endLine === token.line
  }

  /** Comments above a `{` move into its block. */
  #gainsComments({ first }: Block): boolean {
    return first.comments.length > 0 && !this.#isOnSameLine(first)
  }

  #isFlat(block: Block | undefined): boolean {
    if (!block || block.first.line !== block.last.line || this.#gainsComments(block)) return false
    let length = 0
    for (let index = block.first.index; index <= block.last.index && length <= MAX_FLAT; index++) {
      length += this.#tokens[index].text.length
    }
    return length <= MAX_FLAT
  }

  #isLink(block: Block): boolean {
    const [only, other] = block.statements
    const isLoneIf = only?.kind === 'if' && !other
    return isLoneIf && this.#isOnSameLine(only.first) && !this.#gainsComments(block)
  }
}

const isAction = ({ first }: Node): boolean => first.kind === 'let' || first.kind === 'do'

const mayShareLine = (left: Node, right: Node): boolean =>
  left.last.kind === ';' &&
  (left.first.kind === right.first.kind || (isAction(left) && isAction(right)))
