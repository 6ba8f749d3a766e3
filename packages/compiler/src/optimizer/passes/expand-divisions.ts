/**
 * Gives each constant that hot code divides by a routine of its own. It is long division with the
 * multiples of the divisor written out, and ends in a binary search for the last bits.
 *
 *     q = divide(x, 10)      →      q = divide10(x)
 *     divide10(x) { … if (x >= 160) { x -= 160; q += 16 } if (x < 80) { if (x < 40) … return q + 3 … } }
 */
import { compare, plus, unary } from '../../ir/build.ts'
import type { Expression, Leaf } from '../../ir/expression.ts'
import { isConstant } from '../../ir/inspect.ts'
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
import { LT } from '../../ir/relation.ts'
import type { Budget } from '../budget.ts'
import { procedureWords } from '../cost-model.ts'
import { simplifyFlow } from './simplify-flow.ts'

/** About what a routine saves over the general one. */
const SAVED_CYCLES = 90
/** The bits that the search finds. Each one more saves 5 cycles and doubles its words. */
const SEARCHED_BITS = 4
const FEWEST_SEARCHED_BITS = 2

/** Gives the procedures that it changed. */
export function expandDivisions(budget: Budget): Procedure[] {
  const groups = new Map<number, { calls: Call[]; frequency: number }>()
  for (const [call, { frequency }] of budget.sites) {
    const divisor = call.callee.intrinsic === 'divide' && call.args[1]
    if (!divisor || !isConstant(divisor) || Math.abs(divisor.value) < 2) continue
    const group = groups.get(divisor.value) ?? { calls: [], frequency: 0 }
    group.calls.push(call)
    group.frequency += frequency
    groups.set(divisor.value, group)
  }
  const changed: Procedure[] = []
  const hottestFirst = [...groups].sort(([, a], [, b]) => b.frequency - a.frequency)
  for (const [divisor, { calls, frequency }] of hottestFirst) {
    const general = calls[0].callee
    const routine = [SEARCHED_BITS, FEWEST_SEARCHED_BITS]
      .map((bits) => new DivisionBuilder(general, divisor).build(bits))
      .find((one) => budget.spend(general, procedureWords(one), frequency * SAVED_CYCLES))
    if (!routine) continue
    for (const call of calls) {
      call.callee = routine
      call.args = call.args.slice(0, 1)
      call.ranges &&= call.ranges.slice(0, 1)
      changed.push(budget.sites.get(call)?.caller as Procedure)
    }
  }
  return changed
}

class DivisionBuilder {
  readonly #routine: Procedure
  readonly #divisor: number
  readonly #isNegated: boolean
  readonly #rest: Leaf
  readonly #quotient: Leaf

  /** To a call stack and a profile, the routine is still the general one. */
  constructor({ name, source, argumentCount }: Procedure, divisor: number) {
    this.#routine = { ...newProcedure(name, 'function'), variant: divisor, source, argumentCount }
    this.#divisor = Math.abs(divisor)
    this.#isNegated = divisor < 0
    this.#rest = newVariable(this.#routine)
    this.#quotient = newVariable(this.#routine)
    this.#routine.parameters = [{ carries: 0, variable: this.#rest.value }]
  }

  build(mostSearched: number): Procedure {
    const [rest, divisor] = [this.#rest, this.#divisor]
    let bits = 0
    while (divisor << bits < 32768) bits++
    const searched = Math.min(mostSearched, bits)
    // `finders[n]` finds the low n bits of the quotient, given that the rest is below divisor * 2^n.
    const finders: Block[] = []
    finders[searched] = this.#search(0, 1 << searched)
    for (let bit = searched; bit < bits; bit++) {
      const step = this.#enter(finders[bit], -(divisor << bit), plus(this.#quotient, 1 << bit))
      finders[bit + 1] = this.#ifBelow(divisor << bit, finders[bit], step)
    }

    // Small dividends skip the high bits. A negative one is raised by a multiple of the divisor.
    const raised = (count: number): Block =>
      this.#enter(finders[count], (divisor << count) + divisor - 1, constant(-(1 << count)))
    let [positive, negative] = [finders[bits], raised(bits)]
    for (const count of [searched + 4, searched + 2, searched].filter((one) => one < bits)) {
      positive = this.#ifBelow(divisor << count, finders[count], positive)
      negative = this.#ifBelow(-(divisor << count), negative, raised(count))
    }
    this.#branch(
      compare(LT, rest, constant(0)),
      this.#ifBelow(1 - divisor, negative, this.#result(constant(0))),
      this.#enter(positive, 0, constant(0)),
    )
    simplifyFlow(this.#routine)
    return this.#routine
  }

  /** For a rest from `low` up to `high` divisors. */
  #search(low: number, high: number): Block {
    if (high - low === 1) return this.#result(plus(this.#quotient, low))
    const middle = (low + high) >> 1
    return this.#ifBelow(
      middle * this.#divisor,
      this.#search(low, middle),
      this.#search(middle, high),
    )
  }

  /** By the sign of the difference, which is right even for a raised rest that has passed 32767. */
  #ifBelow(bound: number, below: Block, otherwise: Block): Block {
    return this.#branch(compare(LT, plus(this.#rest, -bound), constant(0)), below, otherwise)
  }

  #enter(next: Block, added: number, quotient: Expression): Block {
    const { source } = this.#routine
    const statements = [
      assign(this.#rest, plus(this.#rest, added), source),
      assign(this.#quotient, quotient, source),
    ]
    return this.#add({ statements, exit: jumpTo(next, source) })
  }

  #result(quotient: Expression): Block {
    const value = this.#isNegated ? unary('neg', quotient) : quotient
    return this.#add({ statements: [], exit: exitBy('return', this.#routine.source, value) })
  }

  #branch(condition: Expression, ...successors: Block[]): Block {
    const exit = exitBy('branch', this.#routine.source, condition, successors)
    return this.#add({ statements: [], exit })
  }

  /** Blocks are made after their successors, so the last is the entry. */
  #add(block: Block): Block {
    this.#routine.blocks.unshift(block)
    return block
  }
}
