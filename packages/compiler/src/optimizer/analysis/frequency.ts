/** Guesses at how often code runs: loops often, an equality's `then` less, a fault seldom. */
import type { Block, Procedure } from '../../ir/procedure.ts'
import { EQ, NE } from '../../ir/relation.ts'
import { findLoops, isCounted, type Loop, statementsOf } from './loops.ts'

const ITERATIONS = 8
/** For an outermost loop that makes calls and counts nothing, as a game's main loop does. */
const FRAMES = 64
const SELDOM = 1 / 256
/** Chances multiply, so a long chain of tests would otherwise make its end look dead. */
const LEAST_SHARE = 1 / 16

export interface Flow {
  /** How often each block runs in one call. */
  frequencies: Map<Block, number>
  /** For each branch, the chance that it goes to its first successor. */
  chances: Map<Block, number>
}

const isFatal = ({ exit }: Block): boolean =>
  exit.kind === 'dead-end' || exit.kind === 'missing-return'

function iterationsOf(loop: Loop): number {
  const calls = loop.depth === 1 && statementsOf(loop).some(({ kind }) => kind === 'call')
  return calls && !isCounted(loop) ? FRAMES : ITERATIONS
}

function chanceOf(block: Block, loopOf: Map<Block, Loop>): number {
  const { successors, value, isExpected } = block.exit
  if (isExpected) return 1 - SELDOM
  const loop = loopOf.get(block)
  const [first, second] = successors.map((successor) => {
    if (isFatal(successor)) return SELDOM
    if (loop && !loop.blocks.has(successor)) return 1 / (ITERATIONS - 1)
    return loopOf.get(successor) === loop ? 1 : 3
  })
  if (first !== second) return first / (first + second)
  const relation = value?.kind === 'compare' ? value.relation : undefined
  return relation === EQ ? 1 / 3 : relation === NE ? 2 / 3 : 1 / 2
}

export function estimateFlow(procedure: Procedure, loops = findLoops(procedure)): Flow {
  const loopOf = new Map<Block, Loop>()
  for (const loop of loops) for (const block of loop.blocks) loopOf.set(block, loop)
  const { frequencies, chances }: Flow = { frequencies: new Map(), chances: new Map() }
  const unexpected = new Set(
    procedure.blocks.flatMap(({ exit }) => (exit.isExpected ? exit.successors[1] : [])),
  )
  const arriving = new Map([[procedure.blocks[0], 1]])
  for (const block of procedure.blocks) {
    const loop = loopOf.get(block)
    const heads = loop?.header === block
    const around = heads ? loop.parent : loop
    const most = (around && frequencies.get(around.header)) ?? 1
    const least = isFatal(block) || unexpected.has(block) ? 0 : most * LEAST_SHARE
    const entered = Math.min(most, Math.max(least, arriving.get(block) ?? 0))
    const frequency = heads ? entered * iterationsOf(loop) : entered
    frequencies.set(block, frequency)
    const chance = block.exit.kind === 'branch' ? chanceOf(block, loopOf) : 1
    chances.set(block, chance)
    block.exit.successors.forEach((successor, index) => {
      const taken = frequency * (index === 0 ? chance : 1 - chance)
      arriving.set(successor, (arriving.get(successor) ?? 0) + taken)
    })
  }
  return { frequencies, chances }
}

export const blockFrequencies = (procedure: Procedure): Map<Block, number> =>
  estimateFlow(procedure).frequencies
