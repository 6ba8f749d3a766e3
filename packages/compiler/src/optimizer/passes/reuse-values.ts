/**
 * Computes a costly value once, and reads a variable for it until something may have changed it.
 *
 *     if ([p + 4] > 0) x = y * 20 + [p + 4] …      →      t = [p + 4]; if (t > 0) x = y * 20 + t …
 *
 * Every place that has such a value first gets a statement that computes it. Those that find it
 * known become copies, and `buildTrees` puts back the ones that nothing else came to read.
 */
import { VARIABLE_COST, valueCost } from '../../codegen/costs.ts'
import { mapOperands } from '../../ir/build.ts'
import type { Expression, Leaf } from '../../ir/expression.ts'
import { isBoolean, isExposed, isVolatile, same, some } from '../../ir/inspect.ts'
import { binaryNode, constant, variable } from '../../ir/node.ts'
import {
  assign,
  definedBy,
  newVariable,
  operandsOf,
  type Procedure,
  rewrite,
  type Statement,
  type Step,
  stepsOf,
} from '../../ir/procedure.ts'
import { type KnownValues, learn, withKnownValues } from '../analysis/known-values.ts'
import { mayChange } from '../analysis/writes.ts'
import { isArithmetic } from '../intrinsics.ts'

/** Of the later uses, some are never reached, and some would have found the value in D. */
const LEAST_SAVING = 4

export function reuseValues(procedure: Procedure): boolean {
  if (!nameRepeats(procedure)) return false
  const copies = new Map<Step, Statement>()
  const visit = (step: Step, known: KnownValues): void => {
    const value = 'target' in step && definedBy(step) >= 0 && computedBy(step)
    if (!value) return
    const holders = [...known].filter(([, held]) => same(held, value)).map(([holder]) => holder)
    const holder = holders.includes(definedBy(step)) ? definedBy(step) : holders[0]
    if (holder !== undefined)
      copies.set(step, assign(step.target as Leaf, variable(holder), step.source))
  }
  // A read stays in its loop, in case the loop is waiting for it to change.
  withKnownValues(procedure, noteValue, visit, (value) => !isExposed(value))
  for (const block of procedure.blocks) {
    block.statements = block.statements.map((statement) => copies.get(statement) ?? statement)
  }
  return true
}

/** An arithmetic call stands for a tree that is only ever compared with others. */
function computedBy(statement: Statement): Expression | undefined {
  const value =
    statement.kind === 'assign'
      ? statement.value
      : isArithmetic(statement) &&
        statement.args.reduce(
          (tree, argument) => binaryNode('multiply', tree, argument),
          constant(statement.callee.source.command),
        )
  return value && !isVolatile(value) && !('value' in value) ? value : undefined
}

function noteValue(known: KnownValues, statement: Statement): void {
  const defined = definedBy(statement)
  known.delete(defined)
  for (const [holder, value] of known) if (mayChange(statement, value)) known.delete(holder)
  const value = defined >= 0 && computedBy(statement)
  if (value) learn(known, defined, value)
  if (statement.kind !== 'assign' || statement.value.kind !== 'variable') return
  const { target } = statement
  if (target.kind === 'load' && !isVolatile(target) && !isExposed(target.operand)) {
    learn(known, statement.value.value, target)
  }
}

interface Repeat {
  value: Expression
  count: number
  holder?: Leaf
}

/** Gives whether any value is repeated. */
function nameRepeats(procedure: Procedure): boolean {
  const repeats = new Map<number, Repeat>()
  const count = (value: Expression): Repeat => {
    const repeat = repeats.get(value.baseHash) ?? { value, count: 0 }
    repeats.set(value.baseHash, repeat)
    if (same(repeat.value, value)) repeat.count++
    return repeat
  }
  const isCandidate = (part: Expression): boolean =>
    !('value' in part) && part.offset === 0 && !isVolatile(part) && !isBoolean(part)
  for (const step of procedure.blocks.flatMap(stepsOf)) {
    const called = step.kind === 'call' && computedBy(step)
    if (called) count(called)
    for (const operand of operandsOf(step))
      some(operand, (part) => isCandidate(part) && !count(part))
  }
  const holderOf = (value: Expression, isCall = false): Leaf | undefined => {
    const repeat = repeats.get(value.baseHash)
    if (!repeat || repeat.count < 2 || !same(repeat.value, value)) return undefined
    if (!isCall && (repeat.count - 1) * (valueCost(value) - VARIABLE_COST) < LEAST_SAVING)
      return undefined
    repeat.holder ??= newVariable(procedure)
    return repeat.holder
  }

  const { variableCount } = procedure
  for (const block of procedure.blocks) {
    const named: Statement[] = []
    for (const step of stepsOf(block)) {
      const name = (part: Expression): Expression => {
        const holder = isCandidate(part) && holderOf(part)
        if (!holder) return mapOperands(part, name)
        named.push(assign(holder, part, step.source))
        return holder
      }
      const called = step.kind === 'call' && step.target && computedBy(step)
      const holder = called && holderOf(called, true)
      if (holder) {
        named.push({ ...step, target: holder }, assign(step.target as Leaf, holder, step.source))
        continue
      }
      // `M=D+M` needs no load of what it changes.
      if (!isUpdate(step)) rewrite(step, name)
      if (!('successors' in step)) named.push(step)
    }
    block.statements = named
  }
  return procedure.variableCount > variableCount
}

function isUpdate(step: Step): boolean {
  return (
    step.kind === 'assign' &&
    step.target.kind === 'load' &&
    'left' in step.value &&
    same(step.value.left, step.target)
  )
}
