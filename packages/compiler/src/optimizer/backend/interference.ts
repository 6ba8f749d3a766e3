import type { Expression } from '../../ir/expression.ts'
import { type Call, definedBy, type Procedure } from '../../ir/procedure.ts'
import { forEachVariable } from '../../ir/variables.ts'
import type { CallGraph } from '../analysis/call-graph.ts'
import { blockFrequencies } from '../analysis/frequency.ts'
import { Liveness, stepBack } from '../analysis/liveness.ts'
import type { CostModel } from '../cost-model.ts'
import { type CellSet, type Frame, type Frames, only } from './frame.ts'

/** What constrains one variable's choice of a cell. */
export interface Demands {
  /** The variables that are live at the same time, and so need other cells. */
  neighbours: Set<number>
  /** The cells that are overwritten while it is live. */
  forbidden: CellSet
  /** For each cell that would spare a copy, how much that is worth. */
  preferences: Map<number, number>
}

export interface Interference {
  demands: Map<number, Demands>
  copies: { to: number; from: number; weight: number }[]
}

export function prefer({ preferences }: Demands, cell: number, weight: number): void {
  preferences.set(cell, (preferences.get(cell) ?? 0) + weight)
}

/** Beside a copy that is spared: what it is worth to change a cell in place, as `M=D+M` does. */
const UPDATE_SHARE = 1 / 16

/** The variable that the value is one step from, or -1. */
function changedBy(value: Expression): number {
  const operand =
    'left' in value && value.kind !== 'compare'
      ? value.left
      : value.kind === 'neg' || value.kind === 'not'
        ? value.operand
        : undefined
  return operand?.kind === 'variable' ? operand.value : -1
}

/** Also notes, in each recursive call, the variables that it must save. */
export function findInterference(
  procedure: Procedure,
  graph: CallGraph,
  frames: Frames,
  model: CostModel,
): Interference {
  const { demands, copies }: Interference = { demands: new Map(), copies: [] }
  const of = (variable: number): Demands => {
    if (!demands.has(variable)) {
      demands.set(variable, { neighbours: new Set(), forbidden: 0n, preferences: new Map() })
    }
    return demands.get(variable) as Demands
  }
  const separate = (defined: number, live: Iterable<number>, except = -1): void => {
    const { neighbours } = of(defined)
    for (const other of live) {
      if (other === defined || other === except) continue
      neighbours.add(other)
      of(other).neighbours.add(defined)
    }
  }
  const constrain = (call: Call, survivors: Set<number>, weight: number): void => {
    const frame = frames.get(call.callee) as Frame
    if (graph.reenters(procedure, call)) call.saved = [...survivors]
    const kept = call.saved ? [] : [...survivors]
    for (const survivor of kept) of(survivor).forbidden |= frame.clobbers
    // Arguments are stored in order, and each store must spare what is still to be read.
    for (let index = call.args.length - 1; index >= 0; index--) {
      const [argument, cell] = [call.args[index], frame.parameters[index]]
      const inPlace = argument.kind === 'variable' ? argument.value : -1
      const stored = only(cell)
      for (const variable of kept) if (variable !== inPlace) of(variable).forbidden |= stored
      if (inPlace >= 0) prefer(of(inPlace), cell, weight)
      forEachVariable(argument, (variable) => kept.push(variable))
    }
  }

  const liveness = new Liveness(procedure)
  for (const [block, frequency] of blockFrequencies(procedure)) {
    const weight = model.weight(frequency)
    const live = liveness.after(block)
    stepBack(live, block.exit)
    for (const statement of block.statements.toReversed()) {
      const defined = definedBy(statement)
      const isCopy = statement.kind === 'assign' && statement.value.kind === 'variable'
      const from = isCopy ? (statement.value as { value: number }).value : -1
      if (defined >= 0) separate(defined, live, from)
      if (defined >= 0 && isCopy) copies.push({ to: defined, from, weight })
      const changed = statement.kind === 'assign' && defined >= 0 ? changedBy(statement.value) : -1
      if (changed >= 0 && !live.has(changed))
        copies.push({ to: defined, from: changed, weight: weight * UPDATE_SHARE })
      live.delete(defined)
      if (statement.kind === 'call') constrain(statement, live, weight)
      stepBack(live, statement)
    }
  }
  const onEntry = procedure.parameters.map(({ variable }) => variable)
  onEntry.push(...liveness.before(procedure.blocks[0]))
  for (const variable of onEntry) separate(variable, onEntry)
  return { demands, copies }
}
