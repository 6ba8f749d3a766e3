/**
 * What a statement may overwrite. A pointer may be any number, so two places are apart only where
 * their addresses prove it: different statics, different offsets from one base, or ranges that do
 * not meet.
 */
import { payloadOf } from '../../codegen/word.ts'
import type { Expression, Load } from '../../ir/expression.ts'
import { baseOf, isExposed, mentions, same, some } from '../../ir/inspect.ts'
import type { Statement, Writes } from '../../ir/procedure.ts'
import { ANY, overlap, type Range, range, union } from '../../ir/range.ts'
import type { CallGraph } from './call-graph.ts'

/** Gives each procedure what it and its callees write on a way that returns. */
export function summarizeWrites({ groups }: CallGraph): void {
  for (const group of groups) {
    const writes: Writes = { cells: new Set() }
    const reach = (addresses: Range | undefined): void => {
      if (addresses) writes.addresses = union(writes.addresses ?? addresses, addresses)
    }
    for (const procedure of group) procedure.writes = writes
    for (const { blocks, native } of group) {
      // Anything may change during a wait.
      if (native) reach(ANY)
      for (const { statements, exit } of blocks) {
        for (const statement of exit.kind === 'dead-end' ? [] : statements) {
          if (statement.kind === 'call') {
            const called = statement.callee.writes ?? EVERYTHING
            for (const cell of called.cells) writes.cells.add(cell)
            reach(called.addresses)
          } else if (statement.target.kind === 'load') {
            reach(statement.addresses ?? ANY)
          } else if (statement.target.kind === 'cell') {
            writes.cells.add(statement.target.value)
          }
        }
      }
    }
  }
}

const EVERYTHING: Writes = { cells: new Set(), addresses: ANY }

const reaches = (addresses: Range | undefined, cell: number): boolean =>
  addresses !== undefined && overlap(addresses, range(payloadOf(cell), payloadOf(cell)))

/** `cell` is the word of a static, or of another fixed address. */
export function mayWriteCell(statement: Statement, cell: number): boolean {
  if (statement.kind === 'call') {
    const { cells, addresses } = statement.callee.writes ?? EVERYTHING
    return cells.has(cell) || reaches(addresses, cell)
  }
  const { target, addresses = ANY } = statement
  return target.kind === 'load'
    ? reaches(addresses, cell)
    : target.kind === 'cell' && target.value === cell
}

function mayWriteLoaded(statement: Statement, { operand }: Load): boolean {
  if (statement.kind === 'call') {
    const { cells, addresses } = statement.callee.writes ?? EVERYTHING
    return cells.size > 0 || addresses !== undefined
  }
  const { target } = statement
  if (target.kind !== 'load') return target.kind === 'cell'
  const [stored, loaded] = [baseOf(target.operand), baseOf(operand)]
  return !stored || !loaded || !same(stored, loaded) || target.operand.offset === operand.offset
}

/** Whether the expression may have another value after the statement than before it. */
export function mayChange(statement: Statement, expression: Expression): boolean {
  const { target } = statement
  if (target?.kind === 'variable' && mentions(expression, target)) return true
  if (!isExposed(expression) || (statement.kind === 'assign' && target?.kind === 'variable'))
    return false
  return some(expression, (part) =>
    part.kind === 'load'
      ? mayWriteLoaded(statement, part)
      : part.kind === 'cell' && mayWriteCell(statement, part.value),
  )
}
