/**
 * Makes once, before a short loop, a test that has the same outcome in every pass.
 *
 *     while (…) { A; if (wide) B }      →      if (wide) while (…) { A; B } else while (…) { A }
 */
import { compare } from '../../ir/build.ts'
import { copyBlocks } from '../../ir/copy.ts'
import type { Expression } from '../../ir/expression.ts'
import { some } from '../../ir/inspect.ts'
import { type Block, exitBy, jumpTo, type Procedure } from '../../ir/procedure.ts'
import { estimateFlow } from '../analysis/frequency.ts'
import { addPreheader, LoopFacts, naturalLoops } from '../analysis/loop-facts.ts'
import { findLoops, type Loop, loopWords } from '../analysis/loops.ts'
import type { Budget } from '../budget.ts'

const LONGEST = 160
const SAVED_CYCLES = 5

export function unswitchLoops(procedure: Procedure, budget: Budget): boolean {
  const loops = findLoops(procedure)
  const candidates = naturalLoops(procedure, loops).filter(
    (loop) => loop.blocks.size > 1 && loopWords(loop) <= LONGEST,
  )
  if (candidates.length === 0) return false
  const { frequencies } = estimateFlow(procedure, loops)
  const { length } = procedure.blocks
  const copied = new Set<Block>()
  for (const loop of candidates) {
    if (copied.has(loop.header)) continue
    const facts = new LoopFacts(loop)
    for (const block of facts.spine) {
      const test = block.exit.kind === 'branch' && movable(block.exit.value as Expression)
      if (!test || !facts.isInvariant(test)) continue
      const cycles = budget.entriesOf(procedure) * (frequencies.get(block) as number) * SAVED_CYCLES
      if (!budget.spend(procedure, loopWords(loop), cycles)) break
      unswitch(procedure, loop, block, test)
      for (const member of loop.blocks) copied.add(member)
      break
    }
  }
  return procedure.blocks.length > length
}

/** The test without what was proved of it in the loop, unless it has a read that might never be made. */
function movable(test: Expression): Expression | undefined {
  if (some(test, (part) => part.kind === 'load' || (part.kind === 'compare' && part !== test)))
    return undefined
  return test.kind === 'compare' ? compare(test.relation, test.left, test.right) : test
}

function unswitch(procedure: Procedure, loop: Loop, block: Block, test: Expression): void {
  const preheader = addPreheader(procedure, loop)
  const copies = copyBlocks(loop.blocks)
  const { source } = block.exit
  preheader.exit = exitBy('branch', source, test, [loop.header, copies.get(loop.header) as Block])
  for (const [outcome, side] of [block, copies.get(block) as Block].entries()) {
    side.exit = jumpTo(side.exit.successors[outcome], source)
  }
  procedure.blocks.push(...copies.values())
}
