import { components, isCycle } from '@nandpack/core'
import type { Expression, Leaf } from '../../ir/expression.ts'
import { baseOf, mentions, same } from '../../ir/inspect.ts'
import type { Block, Procedure, Statement } from '../../ir/procedure.ts'
import { blockWords } from '../cost-model.ts'
import { successorsOf } from './flow-graph.ts'

export interface Loop {
  /** In reverse postorder, so the first is its header. Those of inner loops are among them. */
  blocks: Set<Block>
  header: Block
  /** 1 for an outermost loop. */
  depth: number
  parent?: Loop
}

/** Loops within so many others are not told apart, which keeps the search linear. */
const DEEPEST_LOOP = 6

/** Each comes before those inside it. */
export function findLoops({ blocks }: Procedure): Loop[] {
  const positions = new Map(blocks.map((block, position) => [block, position]))
  const at = (block: Block): number => positions.get(block) as number
  const loops: Loop[] = []
  const search = (region: Block[], parent?: Loop): void => {
    const goesBack = (block: Block): boolean =>
      block.exit.successors.some((to) => at(to) <= at(block) && to !== parent?.header)
    if (!region.some(goesBack)) return
    for (const members of components(region, successorsOf)) {
      if (!isCycle(members, successorsOf)) continue
      members.sort((a, b) => at(a) - at(b))
      const depth = (parent?.depth ?? 0) + 1
      const loop = { blocks: new Set(members), header: members[0], depth, parent }
      loops.push(loop)
      if (depth < DEEPEST_LOOP) search(members.slice(1), loop)
    }
  }
  search(blocks)
  return loops
}

export const statementsOf = ({ blocks }: Loop): Statement[] =>
  [...blocks].flatMap(({ statements }) => statements)

export const leaves = (block: Block, { blocks }: Loop): boolean =>
  block.exit.successors.some((successor) => !blocks.has(successor))

/** What the statement adds to a variable or a static, if that is all that it does. */
export function incrementOf(statement: Statement): number | undefined {
  if (statement.kind !== 'assign' || statement.target.kind === 'load') return undefined
  const base = baseOf(statement.value)
  return base && same(base, statement.target) ? statement.value.offset : undefined
}

/** A test that ends the loop and looks at a counter, and what a pass adds to that counter. */
export function countingOf(loop: Loop): { test: Expression; step: number } | undefined {
  const exits = [...loop.blocks].filter((block) => leaves(block, loop))
  for (const { statements } of loop.blocks) {
    for (const statement of statements) {
      const step = incrementOf(statement)
      const block =
        step &&
        exits.find(({ exit }) => mentions(exit.value as Expression, statement.target as Leaf))
      if (block) return { test: block.exit.value as Expression, step }
    }
  }
  return undefined
}

export const isCounted = (loop: Loop): boolean => countingOf(loop) !== undefined

/** Whether the loop does nothing but count, and so is there to take time. */
export const isDelay = (loop: Loop): boolean =>
  statementsOf(loop).every((statement) => incrementOf(statement) !== undefined)

export const loopWords = ({ blocks }: Loop): number =>
  [...blocks].reduce((sum, block) => sum + blockWords(block), 0)
