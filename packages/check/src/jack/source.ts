/** Reading Jack text, and changing it by its tokens. */
import { type Position, Reporter, type SourceFile, sourceFile, startOfLine } from '@nandpack/core'
import {
  type ClassNode,
  type Expression,
  type Node,
  parseClass,
  type Statement,
  type Term,
  walkStatements,
} from '@nandpack/jack'

export interface Parsed {
  source: SourceFile
  tree: ClassNode
  /** Only syntax has been checked. */
  reporter: Reporter
}

export function parse(name: string, text: string): Parsed {
  const source = sourceFile(name, text)
  const reporter = new Reporter(source)
  return { source, tree: parseClass(source.text, reporter), reporter }
}

/** Replaces the text between two offsets. */
export interface Edit {
  start: number
  end: number
  text: string
}

const offsetOf = (source: SourceFile, { line, column }: Position): number =>
  (startOfLine(source, line) ?? 0) + column - 1

export function replacing(source: SourceFile, { first, last }: Node, text: string): Edit {
  const end = offsetOf(source, { line: last.endLine, column: last.endColumn })
  return { start: offsetOf(source, first), end, text }
}

export function before(source: SourceFile, node: Node, text: string): Edit {
  const { start } = replacing(source, node, text)
  return { start, end: start, text }
}

export function after(source: SourceFile, node: Node, text: string): Edit {
  const { end } = replacing(source, node, text)
  return { start: end, end, text }
}

export function textOf(source: SourceFile, node: Node): string {
  const { start, end } = replacing(source, node, '')
  return source.text.slice(start, end)
}

/** The edits must not overlap. The text that follows each stays on its line. */
export function edited({ text }: SourceFile, edits: Edit[]): string {
  let done = 0
  const pieces = edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map(({ start, end, text: put }) => {
      const piece = text.slice(done, start) + put + text.slice(start, end).replace(/[^\n]/g, '')
      done = end
      return piece
    })
  return pieces.join('') + text.slice(done)
}

/** At every depth, in order. */
export function statementsOf({ subroutines }: Pick<ClassNode, 'subroutines'>): Statement[] {
  const statements: Statement[] = []
  for (const { body } of subroutines) {
    if (body) walkStatements(body, { enter: (statement) => statements.push(statement) })
  }
  return statements
}

const present = <Item>(...items: (Item | undefined)[]): Item[] =>
  items.filter((item) => item !== undefined)

/** The expressions and terms directly in a statement, in order. */
export function partsOf(statement: Statement): (Expression | Term)[] {
  if (statement.kind === 'let') return present<Expression | Term>(statement.target, statement.value)
  if (statement.kind === 'do') return present(statement.call)
  return present(statement.kind === 'return' ? statement.value : statement.condition)
}

export function childrenOf(part: Expression | Term): (Expression | Term)[] {
  if ('terms' in part) return part.terms
  if (part.kind === 'call') return part.arguments
  if (part.kind === 'element') return present(part.index)
  if (part.kind === 'group') return present(part.inner)
  return part.kind === 'unary' ? present(part.operand) : []
}

export const withDescendants = (part: Expression | Term): (Expression | Term)[] => [
  part,
  ...childrenOf(part).flatMap(withDescendants),
]

/** One statement or declaration to a line, indented. The text must have no comments. */
export function laidOut(text: string): string {
  let depth = 0
  const pieces = text.replace(/\s*\n\s*/g, ' ').match(/(?:"[^"]*"|[^;{}"])*[;{}]/g) ?? []
  const lines = pieces.map((piece) => {
    if (piece.endsWith('}')) depth--
    const line = '  '.repeat(depth) + piece.trim()
    if (piece.endsWith('{')) depth++
    return line
  })
  return `${lines.join('\n').replace(/}\n\s*else\b/g, '} else')}\n`
}
