import type { Block, Compound, Statement } from './syntax.ts'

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
