import type { Block, Compound, Expression, Statement, Term } from './syntax.ts'

export interface StatementVisitor {
  /** Before any block of the statement. */
  enter(statement: Statement): void
  /** Between the two blocks of an `if` that has an `else`. */
  turnToElse?(statement: Compound): void
  /** After the last block of a statement that has blocks. */
  leave?(statement: Compound): void
}

interface Place {
  block: Block
  next: number
  owner?: Compound
}

/**
 * Visits a block's statements at every depth, in order. Use it in place of recursion: a chain of
 * `else` blocks has no limit of depth, and would overflow the call stack.
 */
export function walkStatements(body: Block, visitor: StatementVisitor): void {
  const places: Place[] = [{ block: body, next: 0 }]
  while (places.length > 0) {
    const place = places[places.length - 1]
    const { block, owner } = place
    if (place.next < block.statements.length) {
      const statement = block.statements[place.next++]
      visitor.enter(statement)
      if ('body' in statement && statement.body) {
        places.push({ block: statement.body, next: 0, owner: statement })
      }
    } else if (owner?.elseBody && block !== owner.elseBody) {
      visitor.turnToElse?.(owner)
      place.block = owner.elseBody
      place.next = 0
    } else {
      places.pop()
      if (owner) visitor.leave?.(owner)
    }
  }
}

/** Visits each expression in a block's statements, an outer one before those within it. */
export function walkExpressions(body: Block, visit: (expression: Expression) => void): void {
  const expression = (node: Expression | undefined): void => {
    if (!node) return
    visit(node)
    for (const one of node.terms) term(one)
  }
  const term = (node: Term | undefined): void => {
    if (node?.kind === 'call') for (const value of node.arguments) expression(value)
    else if (node?.kind === 'group') expression(node.inner)
    else if (node?.kind === 'element') expression(node.index)
    else if (node?.kind === 'unary') term(node.operand)
  }
  walkStatements(body, {
    enter(statement): void {
      if (statement.kind === 'let') term(statement.target)
      if (statement.kind === 'do') term(statement.call)
      else if (statement.kind === 'let' || statement.kind === 'return') expression(statement.value)
      else expression(statement.condition)
    },
  })
}
