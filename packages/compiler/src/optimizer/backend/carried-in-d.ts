import type { Expression } from '../../ir/expression.ts'
import { mentions } from '../../ir/inspect.ts'
import { variable } from '../../ir/node.ts'
import { type Block, definedBy, operandsOf } from '../../ir/procedure.ts'

/**
 * The variable that all ways into the block have just set and that it starts by reading, as with
 * the result of an inlined call. Each way then leaves it in D, and often it need not be stored.
 */
export function carriedInD(block: Block, predecessors: Block[]): Expression | undefined {
  const lastSet = ({ statements, exit }: Block): number =>
    exit.kind === 'jump' && statements.length > 0
      ? definedBy(statements[statements.length - 1])
      : -1
  const carried = predecessors.length > 1 ? lastSet(predecessors[0]) : -1
  if (carried < 0 || predecessors.some((one) => lastSet(one) !== carried)) return undefined
  const first = block.statements[0] ?? block.exit
  const reads =
    first.kind !== 'call' && operandsOf(first).some((one) => mentions(one, variable(carried)))
  return reads ? variable(carried) : undefined
}
