import { compare } from '../../ir/build.ts'
import type { Expression, Leaf } from '../../ir/expression.ts'
import { constant } from '../../ir/node.ts'
import {
  assign,
  type Block,
  type Call,
  exitBy,
  jumpTo,
  newProcedure,
  newVariable,
  type Procedure,
} from '../../ir/procedure.ts'
import { GT, LT } from '../../ir/relation.ts'
import { simplifyFlow } from '../passes/simplify-flow.ts'

/** Builds a faster stand-in for a function of `Math`. Each block is made after its successors. */
export class RoutineBuilder {
  readonly #general: Procedure
  readonly #routine: Procedure

  /** To a call stack and a profile, the routine is still the general function. */
  constructor(general: Procedure, variant: number) {
    const { name, source, argumentCount } = general
    this.#general = general
    this.#routine = { ...newProcedure(name, 'function'), variant, source, argumentCount }
  }

  variable(): Leaf {
    return newVariable(this.#routine)
  }

  parameter(): Leaf {
    const { parameters } = this.#routine
    const parameter = this.variable()
    parameters.push({ carries: parameters.length, variable: parameter.value })
    return parameter
  }

  /** Makes the assignments in order, and goes on at `next`. */
  set(assignments: [Leaf, Expression][], next: Block): Block {
    const { source } = this.#routine
    const statements = assignments.map(([target, value]) => assign(target, value, source))
    return this.#add({ statements, exit: jumpTo(next, source) })
  }

  /** Comparing by the sign of a difference is right even for a magnitude that has passed 32767. */
  ifNegative(value: Expression, negative: Block, otherwise: Block): Block {
    return this.#test(LT, value, negative, otherwise)
  }

  ifPositive(value: Expression, positive: Block, otherwise: Block): Block {
    return this.#test(GT, value, positive, otherwise)
  }

  /** A binary search among `low` up to `high`. `below(n)` is negative for the cases below n. */
  search(
    low: number,
    high: number,
    below: (bound: number) => Expression,
    found: (index: number) => Block,
  ): Block {
    if (high - low === 1) return found(low)
    const middle = (low + high) >> 1
    const [lower, upper] = [
      this.search(low, middle, below, found),
      this.search(middle, high, below, found),
    ]
    return this.ifNegative(below(middle), lower, upper)
  }

  result(value: Expression): Block {
    return this.#add({ statements: [], exit: exitBy('return', this.#routine.source, value) })
  }

  /** Leaves a rare case, or a fault, to the general function. */
  resultOfGeneral(args: Expression[]): Block {
    const target = this.variable()
    const call: Call = {
      kind: 'call',
      callee: this.#general,
      args,
      target,
      source: this.#routine.source,
    }
    const block = this.result(target)
    block.statements.push(call)
    return block
  }

  finish(entry: Block): Procedure {
    const routine = this.#routine
    routine.blocks = [entry, ...routine.blocks.filter((block) => block !== entry)]
    simplifyFlow(routine)
    return routine
  }

  #test(relation: number, value: Expression, ...successors: Block[]): Block {
    const exit = exitBy(
      'branch',
      this.#routine.source,
      compare(relation, value, constant(0)),
      successors,
    )
    return this.#add({ statements: [], exit })
  }

  #add(block: Block): Block {
    this.#routine.blocks.push(block)
    return block
  }
}
