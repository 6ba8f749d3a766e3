/**
 * Keeps a product of a loop's counter up to date by adding, where that is cheaper than multiplying.
 *
 *     while (…) { t = multiply(i, w); …; i = i + 1 }      →      s = multiply(i, w); while (…) { t = s; …; i = i + 1; s = s + w }
 */
import { valueCost } from '../../codegen/costs.ts'
import { binary, mapOperands, plus, times } from '../../ir/build.ts'
import type { Expression, Leaf } from '../../ir/expression.ts'
import { baseOf, same, some } from '../../ir/inspect.ts'
import { constant } from '../../ir/node.ts'
import {
  assign,
  type Call,
  definedBy,
  newVariable,
  type Procedure,
  rewrite,
  type Statement,
  type Step,
} from '../../ir/procedure.ts'
import { termsOf } from '../../ir/terms.ts'
import { estimateFlow } from '../analysis/frequency.ts'
import { addPreheader, LoopFacts, naturalLoops } from '../analysis/loop-facts.ts'
import { findLoops, incrementOf, type Loop } from '../analysis/loops.ts'

/** Reading the running value, and adding to it. */
const RUNNING_COST = 7
const MULTIPLY_COST = 60

/** A variable that gains `stride` for each 1 that the counter gains. */
interface Running {
  variable: Leaf
  counter: number
  stride: Expression
  start: Statement
}

export function reduceStrength(procedure: Procedure): boolean {
  const loops = findLoops(procedure)
  if (loops.length === 0) return false
  const { frequencies } = estimateFlow(procedure, loops)
  const { variableCount } = procedure
  for (const loop of naturalLoops(procedure, loops).toReversed()) {
    const passes = frequencies.get(loop.header) as number
    const reducer = new Reducer(procedure, loop)
    for (const block of loop.blocks) {
      const share = (frequencies.get(block) ?? passes) / passes
      block.statements = block.statements.map((statement) => reducer.visit(statement, share))
      reducer.visit(block.exit, share)
    }
    reducer.finish()
  }
  return procedure.variableCount > variableCount
}

class Reducer {
  readonly #procedure: Procedure
  readonly #loop: Loop
  readonly #facts: LoopFacts
  readonly #running: Running[] = []

  constructor(procedure: Procedure, loop: Loop) {
    this.#procedure = procedure
    this.#loop = loop
    this.#facts = new LoopFacts(loop)
  }

  /** `share` is how often the step runs in a pass. */
  visit<Kind extends Step>(step: Kind, share: number): Kind | Statement {
    if (step.kind === 'call' && share * MULTIPLY_COST > RUNNING_COST) {
      const product = this.#reduceCall(step)
      if (product) return assign(step.target as Leaf, product, step.source)
    }
    const reduce = (expression: Expression): Expression => {
      const base = baseOf(expression)
      const isCostly = base && !('value' in base) && share * valueCost(base) > RUNNING_COST
      if (!isCostly) return expression
      const linear = this.#linear(base)
      if (!linear) return mapOperands(expression, reduce)
      const known = this.#running.find(
        ({ start }) => start.kind === 'assign' && same(start.value, base),
      )
      const variable = known?.variable ?? newVariable(this.#procedure)
      const start = assign(variable, base, step.source)
      if (!known)
        this.#running.push({
          variable,
          counter: linear.counter,
          stride: constant(linear.factor),
          start,
        })
      return plus(variable, expression.offset)
    }
    rewrite(step, reduce)
    return step
  }

  finish(): void {
    if (this.#running.length === 0) return
    for (const block of this.#loop.blocks) {
      // They go before the counter's own step, which leaves the counter in D for the test.
      block.statements = block.statements.flatMap((statement) => [
        ...this.#running
          .filter(({ counter }) => counter === definedBy(statement))
          .map(({ variable, stride }) => {
            const step = times(stride, incrementOf(statement) as number)
            return assign(variable, binary('add', variable, step), statement.source)
          }),
        statement,
      ])
    }
    addPreheader(this.#procedure, this.#loop).statements = this.#running.map(({ start }) => start)
  }

  #reduceCall(call: Call): Leaf | undefined {
    if (call.callee.intrinsic !== 'multiply' || !call.target) return undefined
    for (const [varying, fixed] of [call.args, call.args.toReversed()]) {
      const linear = this.#isFixed(fixed) && this.#linear(varying)
      if (!linear) continue
      const variable = newVariable(this.#procedure)
      const start = { ...call, target: variable, ranges: undefined }
      this.#running.push({
        variable,
        counter: linear.counter,
        stride: times(fixed, linear.factor),
        start,
      })
      return variable
    }
    return undefined
  }

  /** What can be read before the loop has been hoisted already. */
  #isFixed(expression: Expression): boolean {
    const isTied = (part: Expression): boolean =>
      part.kind === 'load' ||
      part.kind === 'compare' ||
      this.#running.some(({ variable }) => same(variable, part))
    return this.#facts.isInvariant(expression) && !some(expression, isTied)
  }

  /** For a multiple of a counter plus what does not change. */
  #linear(expression: Expression): { counter: number; factor: number } | undefined {
    const [term, other] = termsOf(expression).terms.filter(([part]) => !this.#isFixed(part))
    if (!term || other || !this.#facts.isCounter(term[0])) return undefined
    return { counter: (term[0] as Leaf).value, factor: term[1] }
  }
}
