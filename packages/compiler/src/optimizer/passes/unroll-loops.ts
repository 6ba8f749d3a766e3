/**
 * Gives a short counted loop over memory a copy that makes several passes for one step and test.
 * The loop itself then makes the passes that are left.
 *
 *     do { [a + i] = 0; i = i + 1 } while (i < n)
 *       →      while (n - i >= 8) { [a + i] = 0; … [a + i + 7] = 0; i = i + 8 }  while (i < n) …
 */
import { binary, compare, mapOperands, plus } from '../../ir/build.ts'
import { type Expression, HAS_LOAD, type Leaf } from '../../ir/expression.ts'
import { baseOf, mentions } from '../../ir/inspect.ts'
import { constant } from '../../ir/node.ts'
import {
  type Assignment,
  assign,
  type Block,
  copyOf,
  exitBy,
  newVariable,
  type Procedure,
  rewrite,
} from '../../ir/procedure.ts'
import { GE, GT, LE, LT, mirrored, NE, opposite } from '../../ir/relation.ts'
import { sumOf, termsOf } from '../../ir/terms.ts'
import { estimateFlow } from '../analysis/frequency.ts'
import { addPreheader, LoopFacts } from '../analysis/loop-facts.ts'
import { findLoops, incrementOf, type Loop } from '../analysis/loops.ts'
import type { Budget } from '../budget.ts'
import { stepWords } from '../cost-model.ts'

/** In words, without its steps and its test: the longest loop to get four passes at once, and eight. */
const LONGEST = 20
const LONGEST_FOR_EIGHT = 6
const SAVED_CYCLES = 6
const LARGEST_STEP = 1024

/** A loop's test, as the sign of `bound - counter`, or of the reverse where the step is negative. */
interface Count {
  counter: Leaf
  bound: Expression
  /** What a pass adds to the counter. */
  step: number
}

export function unrollLoops(procedure: Procedure, budget: Budget): boolean {
  const loops = findLoops(procedure)
  if (loops.length === 0) return false
  const { frequencies } = estimateFlow(procedure, loops)
  const { length } = procedure.blocks
  for (const loop of loops) {
    const { header, blocks } = loop
    if (blocks.size > 1 || header.statements.some(({ kind }) => kind === 'call')) continue
    const work = (header.statements as Assignment[]).filter((one) => incrementOf(one) === undefined)
    const words = work.reduce((sum, one) => sum + stepWords(one), 0)
    const isOverMemory = work.some(({ target, value }) => (target.traits | value.traits) & HAS_LOAD)
    const count = isOverMemory && words <= LONGEST && countOf(loop)
    const passes = words <= LONGEST_FOR_EIGHT ? 8 : 4
    const cycles = budget.entriesOf(procedure) * (frequencies.get(header) as number) * SAVED_CYCLES
    if (count && budget.spend(procedure, passes * words, cycles))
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
  const [moving, end] = isLeft ? [test.left, test.right] : [test.right, test.left]
  const relation = isLeft ? stays : mirrored(stays)
  const counter = baseOf(moving) as Leaf
  if (!counter || !facts.isCounter(counter) || !facts.isInvariant(end) || end.traits & HAS_LOAD)
    return undefined
  const steps = facts.definitions.get(counter.value) as Assignment[]
  const step = steps.reduce((sum, one) => sum + (incrementOf(one) as number), 0)
  const approaches = relation === NE || (step > 0 ? [LT, LE] : [GT, GE]).includes(relation)
  // The difference at the first test has to be a true one. For `!=`, one that wraps will do.
  const isTrue = relation === NE || !test.facts.mayOverflow
  if (step === 0 || Math.abs(step) > LARGEST_STEP || !approaches || !isTrue) return undefined
  return { counter, bound: plus(end, -moving.offset), step }
}

function unroll(
  procedure: Procedure,
  loop: Loop,
  { counter, bound, step }: Count,
  passes: number,
): void {
  const { header } = loop
  const { source } = header.exit
  const shortOf = (end: Expression): Expression =>
    step > 0 ? binary('sub', end, counter) : binary('sub', counter, end)
  // The tests of all passes but the last are left out, so each of them has to be sure to hold.
  const limit = newVariable(procedure)
  const rest: Block = { statements: [], exit: copyOf(header.exit) }
  const unrolled: Block = { statements: repeated(loop, passes), exit: rest.exit }
  unrolled.exit = exitBy('branch', source, compare(GT, shortOf(limit), constant(0)), [
    unrolled,
    rest,
  ])
  const preheader = addPreheader(procedure, loop)
  const isLong = compare(GT, shortOf(plus(bound, -step)), constant((passes - 2) * Math.abs(step)))
  preheader.statements.push(assign(limit, plus(bound, (1 - passes) * step), source))
  preheader.exit = exitBy('branch', source, isLong, [unrolled, header])
  procedure.blocks.push(unrolled, rest)
}

/** The statements of so many passes, in which most counters take one step at the end. */
function repeated(loop: Loop, passes: number): Assignment[] {
  const body = loop.header.statements as Assignment[]
  const facts = new LoopFacts(loop)
  // A read at a far offset needs D for its address, and then stepping the pointer is cheaper.
  const isReadFar = (counter: Leaf, step: number): boolean =>
    Math.abs(step) > 1 &&
    body.some(({ value }) => value.traits & HAS_LOAD && mentions(value, counter))
  const lags = new Map<number, [counter: Leaf, lag: number]>()
  const catchUp = (expression: Expression): Expression => {
    if (expression.kind === 'variable')
      return plus(expression, lags.get(expression.value)?.[1] ?? 0)
    const mapped = mapOperands(expression, catchUp)
    if (mapped === expression || (mapped.kind !== 'add' && mapped.kind !== 'sub')) return mapped
    const { terms, offset } = termsOf(mapped)
    return sumOf(terms, offset)
  }
  const statements: Assignment[] = []
  for (const statement of Array.from({ length: passes }, () => body.map(copyOf)).flat()) {
    const [target, step = 0] = [statement.target as Leaf, incrementOf(statement)]
    if (!facts.isCounter(target)) rewrite(statement, catchUp)
    if (!facts.isCounter(target) || isReadFar(target, step)) statements.push(statement)
    else lags.set(target.value, [target, (lags.get(target.value)?.[1] ?? 0) + step])
  }
  const { source } = loop.header.exit
  return [
    ...statements,
    ...[...lags.values()].map(([counter, lag]) => assign(counter, plus(counter, lag), source)),
  ]
}
