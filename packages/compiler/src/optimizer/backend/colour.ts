import { type CellSet, includes, lowestOutside, only } from './frame.ts'
import { type Demands, type Interference, prefer } from './interference.ts'
import { Partition } from './partition.ts'

export interface Constraints {
  /** Variables whose cells are decided. */
  fixed: Map<number, number>
  /** Cells that a variable gets only where that saves a copy. */
  reserved: CellSet
  /** Variables that should each get a cell that no other uses, and none of `outside`. */
  unshared: { variables: number[]; outside: CellSet }
}

/** Graph colouring with as many colours as it takes, where the aim is to have no copies. */
export function colour(
  { demands, copies }: Interference,
  variableCount: number,
  { fixed, reserved, unshared }: Constraints,
): (variable: number) => number {
  const groups = new Partition(variableCount)
  const of = (variable: number): Demands => demands.get(variable) as Demands
  for (const copy of copies.sort((a, b) => b.weight - a.weight)) {
    const [to, from] = [groups.find(copy.to), groups.find(copy.from)]
    if (fixed.has(from)) prefer(of(to), fixed.get(from) as number, copy.weight)
    else if (to !== from && !fixed.has(to) && !of(to).neighbours.has(from)) {
      merge(demands, to, from)
      groups.join(to, from)
    }
  }

  const cells = new Map(fixed)
  const unsharedGroups = new Set(unshared.variables.map((variable) => groups.find(variable)))
  const priority = (variable: number): number =>
    Math.max(
      unsharedGroups.has(variable) ? Number.MIN_VALUE : 0,
      ...of(variable).preferences.values(),
    )
  const order = [...demands.keys()].map((variable) => ({ variable, priority: priority(variable) }))
  let unsharedCells = 0n
  for (const { variable } of order.sort((a, b) => b.priority - a.priority)) {
    if (cells.has(variable)) continue
    let taken = of(variable).forbidden
    for (const neighbour of of(variable).neighbours) {
      if (cells.has(neighbour)) taken |= only(cells.get(neighbour) as number)
    }
    const preferences = [...of(variable).preferences].sort((a, b) => b[1] - a[1])
    const isUnshared = unsharedGroups.has(variable)
    const cell =
      preferences.find(([preferred]) => !includes(taken, preferred))?.[0] ??
      lowestOutside(taken | reserved | unsharedCells | (isUnshared ? unshared.outside : 0n))
    cells.set(variable, cell)
    if (isUnshared) unsharedCells |= only(cell)
  }
  return (variable) => cells.get(groups.find(variable)) as number
}

function merge(demands: Map<number, Demands>, kept: number, absorbed: number): void {
  const [into, from] = [demands.get(kept), demands.get(absorbed)] as Demands[]
  into.forbidden |= from.forbidden
  for (const [cell, weight] of from.preferences) prefer(into, cell, weight)
  for (const neighbour of from.neighbours) {
    into.neighbours.add(neighbour)
    demands.get(neighbour)?.neighbours.delete(absorbed)
    demands.get(neighbour)?.neighbours.add(kept)
  }
  demands.delete(absorbed)
}
