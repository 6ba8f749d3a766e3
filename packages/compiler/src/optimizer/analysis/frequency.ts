import type { Block, Procedure } from '../../ir/procedure.ts'
import { components, isCycle } from './components.ts'
import { successorsOf } from './flow-graph.ts'

const ITERATIONS = 8
const DEEPEST_LOOP = 4
const SELDOM = 1 / 64

/** A guess at how often each block runs in one call: loops often, the way to a fault seldom. */
export function blockFrequencies({ blocks }: Procedure): Map<Block, number> {
  const positions = new Map(blocks.map((block, position) => [block, position]))
  const frequencies = new Map<Block, number>()
  for (const block of blocks) {
    const isFatal = block.exit.kind === 'dead-end' || block.exit.kind === 'missing-return'
    frequencies.set(block, isFatal && block !== blocks[0] ? SELDOM : 1)
  }
  const weighLoops = (region: Block[], depth: number): void => {
    for (const loop of components(region, successorsOf)) {
      if (!isCycle(loop, successorsOf)) continue
      for (const block of loop) frequencies.set(block, ITERATIONS ** depth)
      loop.sort((a, b) => (positions.get(a) as number) - (positions.get(b) as number))
      if (depth < DEEPEST_LOOP) weighLoops(loop.slice(1), depth + 1)
    }
  }
  weighLoops(blocks, 1)
  return frequencies
}
