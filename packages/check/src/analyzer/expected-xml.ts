/** The book's XML for a class, as a list of its tags and tokens. */
import type { Block, ClassNode, Expression, Node, Statement, Term, Token } from '@nandpack/jack'

export interface Piece {
  xml: string
  /** The token that it is, or that it stands beside. */
  token: Token
  /** The element that it is in. */
  parent: string
  isToken: boolean
}

const ESCAPES = new Map(Object.entries({ '<': '&lt;', '>': '&gt;', '&': '&amp;' }))
const TAGS = new Map(
  Object.entries({ name: 'identifier', number: 'integerConstant', string: 'stringConstant' }),
)

class Writer {
  readonly pieces: Piece[] = []
  readonly #tokens: Token[]
  readonly #open: string[] = []
  #next = 0

  constructor(tokens: Token[]) {
    this.#tokens = tokens
  }

  /** An element for the tokens from `first` up to but not including `end`, by their indexes. */
  span(tag: string, first: number, end: number, writeChildren?: () => void): void {
    this.#tokensBefore(first)
    this.#add(`<${tag}>`, this.#tokens[first], false)
    this.#open.push(tag)
    writeChildren?.()
    this.#tokensBefore(end)
    this.#add(`</${tag}>`, this.#tokens[Math.max(first, end - 1)], false)
    this.#open.pop()
  }

  node(tag: string, { first, last }: Node, writeChildren?: () => void): void {
    this.span(tag, first.index, last.index + 1, writeChildren)
  }

  #tokensBefore(end: number): void {
    while (this.#next < end) {
      const token = this.#tokens[this.#next++]
      const tag = TAGS.get(token.kind) ?? (token.kind.length > 1 ? 'keyword' : 'symbol')
      const text = token.kind === 'string' ? token.text.slice(1, -1) : token.text
      this.#add(`<${tag}> ${ESCAPES.get(token.kind) ?? text} </${tag}>`, token, true)
    }
  }

  #add(xml: string, token: Token, isToken: boolean): void {
    this.pieces.push({ xml, token, parent: this.#open.at(-1) ?? '', isToken })
  }
}

export function tokensXml(tree: ClassNode): Piece[] {
  const writer = new Writer(tree.tokens)
  writer.node('tokens', tree)
  return writer.pieces
}

/** The class must have no syntax error. */
export function treeXml(tree: ClassNode): Piece[] {
  const writer = new Writer(tree.tokens)

  const statements = (block: Block, start = block.first.index + 1): void =>
    writer.span('statements', start, block.last.index, () => block.statements.forEach(statement))

  const statement = (node: Statement): void =>
    writer.node(`${node.kind}Statement`, node, () => {
      if (node.kind === 'let') {
        inside(node.target)
        expression(node.value)
      } else if (node.kind === 'do') {
        inside(node.call)
      } else if (node.kind === 'return') {
        expression(node.value)
      } else {
        expression(node.condition)
        for (const block of [node.body, node.elseBody]) if (block) statements(block)
      }
    })

  function expression(node: Expression | undefined): void {
    if (node) writer.node('expression', node, () => node.terms.forEach(term))
  }

  function term(node: Term | undefined): void {
    if (node) writer.node('term', node, () => inside(node))
  }

  function inside(node: Term | undefined): void {
    if (node?.kind === 'element') expression(node.index)
    if (node?.kind === 'group') expression(node.inner)
    if (node?.kind === 'unary') term(node.operand)
    if (node?.kind !== 'call') return
    const start = (node.name as Token).index + 2
    writer.span('expressionList', start, node.last.index, () => node.arguments.forEach(expression))
  }

  writer.node('class', tree, () => {
    for (const list of tree.variables) writer.node('classVarDec', list)
    for (const subroutine of tree.subroutines) {
      const [name, body] = [subroutine.name as Token, subroutine.body as Block]
      writer.node('subroutineDec', subroutine, () => {
        writer.span('parameterList', name.index + 2, body.first.index - 1)
        writer.node('subroutineBody', body, () => {
          for (const list of subroutine.locals) writer.node('varDec', list)
          statements(body, (subroutine.locals.at(-1)?.last ?? body.first).index + 1)
        })
      })
    }
  })
  return writer.pieces
}
