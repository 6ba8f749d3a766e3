/**
 * Renames each web, a set of assignments and the reads that they reach, so that each can have a
 * cell of its own.
 *
 *     x = 1; f(x); x = 2; g(x)      →      x = 1; f(x); y = 2; g(y)
 */
import { variable } from '../../ir/node.ts'
import {
  type Block,
  definedBy,
  type Procedure,
  rewrite,
  type Statement,
  stepsOf,
} from '../../ir/procedure.ts'
import { renameVariables, substitute } from '../../ir/variables.ts'
import { Liveness } from '../analysis/liveness.ts'
import { Partition } from './partition.ts'

export function splitWebs(procedure: Procedure): void {
  const liveness = new Liveness(procedure)
  const webs = new Partition()
  const onEntry = new Map<Block, Map<number, number>>()
  for (const block of procedure.blocks) {
    onEntry.set(block, new Map([...liveness.before(block)].map((live) => [live, webs.add()])))
  }
  for (const block of procedure.blocks) {
    const current = new Map(onEntry.get(block))
    for (const step of stepsOf(block)) {
      rewrite(step, (operand) =>
        substitute(operand, (read) => variable(current.get(read) as number)),
      )
      const defined = definedBy(step)
      if (defined < 0) continue
      current.set(defined, webs.add())
      ;(step as Statement).target = variable(current.get(defined) as number)
    }
    for (const successor of block.exit.successors) {
      for (const [live, web] of onEntry.get(successor) ?? [])
        webs.join(web, current.get(live) as number)
    }
  }
  for (const parameter of procedure.parameters) {
    parameter.variable = onEntry.get(procedure.blocks[0])?.get(parameter.variable) ?? webs.add()
  }
  renameAll(procedure, (web) => webs.find(web))
  procedure.variableCount = webs.size
}

export function renameAll(procedure: Procedure, rename: (variable: number) => number): void {
  for (const parameter of procedure.parameters) parameter.variable = rename(parameter.variable)
  for (const block of procedure.blocks)
    for (const step of stepsOf(block)) renameVariables(step, rename)
}
