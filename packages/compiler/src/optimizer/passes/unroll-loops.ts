/**
 * Gives a short counted loop over memory a copy that makes several passes for one step and test.
 * The loop itself then makes the passes that are left.
 *
 *     do { [a + i] = 0; i = i + 1 } while (i < n)
 *       →      while (n - i >= 8) { [a + i] = 0; … [a + i + 7] = 0; i = i + 8 }  while (i < n) …
 */
import { binary, compare, mapOperands, plus } from '../../ir/build.ts'
import { type Expression, HAS_LOAD, type Leaf } from '../../ir/expression.ts'
import { baseOf } from '../../ir/inspect.ts'
import { constant } from '../../ir/node.ts'
import {
  assign,
  type Block,
  copyOf,
  exitBy,
  type Procedure,
  rewrite,
  type Statement,
} from '../../ir/procedure.ts'
import { GE, GT, LE, LT, mirrored, NE, opposite } from '../../ir/relation.ts'
import { sumOf, termsOf } from '../../ir/terms.ts'
import { estimateFlow } from '../analysis/frequency.ts'
import { addPreheader, LoopFacts } from '../analysis/loop-facts.ts'
import { findLoops, incrementOf, type Loop } from '../analysis/loops.ts'
import type { Budget } from '../budget.ts'
import { blockWords } from '../cost-model.ts'

/** In words with its step and test: the longest loop to get four passes at once, and eight. */
const LONGEST = 30
const LONGEST_FOR_EIGHT = 18
const SAVED_CYCLES = 6
const LARGEST_STEP = 1024

/** From the state before a pass: how far its test will find the counter from the bound, and by how much a pass lessens that. */
interface Count {
  distance: Expression
  stride: number
}

export function unrollLoops(procedure: Procedure, budget: Budget): boolean {
  const loops = findLoops(procedure)
  const { frequencies } = loops.length > 0 ? estimateFlow(procedure, loops) : {}
  const { length } = procedure.blocks
  for (const loop of loops) {
    const { header, blocks } = loop
    const words = blockWords(header)
    if (blocks.size > 1 || words > LONGEST || header.statements.some(({ kind }) => kind === 'call'))
      continue
    const isOverMemory = header.statements.some(
      (one) => one.kind === 'assign' && (one.target.traits | one.value.traits) & HAS_LOAD,
    )
    const count = isOverMemory && countOf(loop)
    const passes = words <= LONGEST_FOR_EIGHT ? 8 : 4
    const cycles = budget.entriesOf(procedure) * (frequencies?.get(header) as number) * SAVED_CYCLES
    if (count && budget.spend(procedure, (passes * words) / 2, cycles))
      unroll(procedure, loop, count, passes)
  }
  return procedure.blocks.length > length
}

function countOf(loop: Loop): Count | undefined {
  const { header } = loop
  const { value: test, successors } = header.exit
  if (test?.kind !== 'compare') return undefined
  const facts = new LoopFacts(loop)
  const stays = successors[0] === header ? test.relation : opposite(test.relation)
  const isLeft = facts.isInvariant(test.right)
  const [moving, bound] = isLeft ? [test.left, test.right] : [test.right, test.left]
  const relation = isLeft ? stays : mirrored(stays)
  const counter = baseOf(moving)
  if (!counter || !facts.isInvariant(bound) || !facts.isCounter(counter) || bound.traits & HAS_LOAD)
    return undefined
  const steps = facts.definitions.get((counter as Leaf).value) as Statement[]
  const step = steps.reduce((sum, one) => sum + (incrementOf(one) as number), 0)
  const approaches = relation === NE || (step > 0 ? [LT, LE] : [GT, GE]).includes(relation)
  // The distance at the first test has to be a true one. A difference that wraps is, for `!=`.
  const isTrue = relation === NE || !test.facts.mayOverflow
  if (step === 0 || Math.abs(step) > LARGEST_STEP || !approaches || !isTrue) return undefined
  const tested = plus(moving, step)
  return {
    distance: step > 0 ? binary('sub', bound, tested) : binary('sub', tested, bound),
    stride: Math.abs(step),
  }
}

function unroll(
  procedure: Procedure,
  loop: Loop,
  { distance, stride }: Count,
  passes: number,
): void {
  const { header } = loop
  const { source } = header.exit
  const facts = new LoopFacts(loop)
  const statements: Statement[] = []
  // Counters lag behind by these amounts, which are added where they are read and at the end.
  const lags = new Map<number, [Leaf, number]>()
  const catchUp = (expression: Expression): Expression => {
    if (expression.kind === 'variable')
      return plus(expression, lags.get(expression.value)?.[1] ?? 0)
    const mapped = mapOperands(expression, catchUp)
    if (mapped === expression || (mapped.kind !== 'add' && mapped.kind !== 'sub')) return mapped
    const { terms, offset } = termsOf(mapped)
    return sumOf(terms, offset)
  }
  for (let pass = 0; pass < passes; pass++) {
    for (const statement of header.statements.map(copyOf)) {
      const target = statement.target as Leaf
      if (facts.isCounter(target)) {
        lags.set(target.value, [
          target,
          (lags.get(target.value)?.[1] ?? 0) + (incrementOf(statement) as number),
        ])
      } else {
        rewrite(statement, catchUp)
        statements.push(statement)
      }
    }
  }
  for (const [counter, lag] of lags.values())
    statements.push(assign(counter, plus(counter, lag), source))

  // The tests that are left out, all but the last pass's, would have held.
  const least = (passes - 2) * stride
  const rest: Block = { statements: [], exit: copyOf(header.exit) }
  const unrolled: Block = { statements, exit: rest.exit }
  const again = compare(GT, plus(distance, -least), constant(0))
  unrolled.exit = exitBy('branch', source, again, [unrolled, rest])
  addPreheader(procedure, loop).exit = exitBy(
    'branch',
    source,
    compare(GT, distance, constant(least)),
    [unrolled, header],
  )
  procedure.blocks.push(unrolled, rest)
}
