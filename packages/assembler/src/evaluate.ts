import type { Problem, Reporter } from '@nandpack/core'
import type { BinaryOperator, Expression } from './parse/expression.ts'
import * as problems from './problems.ts'
import { type Binding, reportAt, type Site } from './scope.ts'

const LARGEST = BigInt(Number.MAX_SAFE_INTEGER)

/** A shift by more gives the same result, or the same overflow. */
const shiftCount = (count: bigint): bigint => (count > 64n ? 64n : count)

const BINARY: Record<BinaryOperator, (left: bigint, right: bigint) => bigint> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '&': (left, right) => left & right,
  '|': (left, right) => left | right,
  '^': (left, right) => left ^ right,
  '<<': (left, right) => left << shiftCount(right),
  '>>': (left, right) => left >> shiftCount(right),
}

/** Gives expressions their values, and NaN to one that fails, which it reports once. */
export class Evaluator {
  readonly #globals: Map<string, Binding>
  readonly #reporter: Reporter

  constructor(globals: Map<string, Binding>, reporter: Reporter) {
    this.#globals = globals
    this.#reporter = reporter
  }

  /** A body sees its own names and the file's, never its caller's. */
  lookUp(name: string, { expansion }: Site): Binding | undefined {
    const binding = expansion?.bindings.get(name) ?? this.#globals.get(name)
    if (binding) binding.isUsed = true
    return binding
  }

  evaluate(expression: Expression, site: Site, column: number): number {
    for (const needed of this.#needs(expression, site)) this.valueOf(needed)
    return this.#compute(expression, site, column)
  }

  /** Depth first with a stack of its own, since a chain of definitions may be of any length. */
  valueOf(root: Binding): number {
    if (root.value !== undefined) return root.value
    const path: { binding: Binding; needs: Binding[] }[] = []
    const depths = new Map<Binding, number>()
    const enter = (binding: Binding): void => {
      depths.set(binding, path.length)
      path.push({ binding, needs: this.#needs(binding.expression ?? [], binding) })
    }
    for (enter(root); path.length > 0; ) {
      const { binding, needs } = path[path.length - 1]
      const needed = needs.pop()
      if (!needed) {
        binding.value ??= this.#compute(binding.expression ?? [], binding, binding.column)
        path.pop()
      } else if (needed.value === undefined && depths.has(needed)) {
        const circle = (): string[] => path.slice(depths.get(needed)).map((at) => at.binding.name)
        needed.value = this.#fail(
          () => problems.circularDefinition(circle()),
          needed,
          needed.column,
        )
      } else if (needed.value === undefined) {
        enter(needed)
      }
    }
    return root.value ?? NaN
  }

  #needs(expression: Expression, site: Site): Binding[] {
    const needs: Binding[] = []
    for (const term of expression) {
      const binding = term.kind === 'symbol' ? this.lookUp(term.name, site) : undefined
      if (binding && binding.value === undefined) needs.push(binding)
    }
    return needs
  }

  #compute(expression: Expression, site: Site, column: number): number {
    const stack: bigint[] = []
    const pop = (): bigint => stack.pop() as bigint
    for (const term of expression) {
      let result: bigint
      if (term.kind === 'number') {
        result = term.value
      } else if (term.kind === 'here') {
        result = BigInt(site.address)
      } else if (term.kind === 'symbol') {
        const value = this.lookUp(term.name, site)?.value
        if (value === undefined) {
          const problem = (): Problem => problems.undefinedSymbol(term.name, this.#globals.keys())
          return this.#fail(problem, site, term.column, term.name.length)
        }
        if (Number.isNaN(value)) return NaN
        result = BigInt(value)
      } else if (term.kind === 'unary') {
        result = term.operator === '-' ? -pop() : ~pop()
      } else {
        const { operator } = term
        const right = pop()
        if (right === 0n && (operator === '/' || operator === '%')) {
          return this.#fail(problems.divisionByZero, site, column)
        }
        if (right < 0n && (operator === '<<' || operator === '>>')) {
          return this.#fail(problems.negativeShift, site, column)
        }
        result = BINARY[operator](pop(), right)
      }
      if (result > LARGEST || result < -LARGEST) return this.#fail(problems.overflow, site, column)
      stack.push(result)
    }
    return Number(pop())
  }

  #fail(problem: () => Problem, site: Site, column: number, length?: number): number {
    reportAt(this.#reporter, problem, site, column, length)
    return NaN
  }
}
