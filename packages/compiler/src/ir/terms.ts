/** Sums as lists, for passes that regroup them. */
import { asMultiple, binary, plus, times } from './build.ts'
import type { Expression } from './expression.ts'
import { baseOf } from './inspect.ts'
import { constant } from './node.ts'

export type Term = [part: Expression, factor: number]

export interface Sum {
  /** In the order in which they are read. */
  terms: Term[]
  offset: number
}

export function termsOf(expression: Expression): Sum {
  const sum: Sum = { terms: [], offset: 0 }
  const add = (part: Expression, sign: number): void => {
    const base = baseOf(part)
    sum.offset += sign * part.offset
    if (base?.kind === 'add' || base?.kind === 'sub') {
      add(base.left, sign)
      add(base.right, base.kind === 'add' ? sign : -sign)
    } else if (base) {
      const [multiplied, factor] = asMultiple(base)
      sum.terms.push([multiplied, sign * factor])
    }
  }
  add(expression, 1)
  return sum
}

export function sumOf(terms: Term[], offset = 0): Expression {
  const total = terms.reduce<Expression>(
    (sum, [part, factor]) => binary(factor < 0 ? 'sub' : 'add', sum, times(part, Math.abs(factor))),
    constant(0),
  )
  return plus(total, offset)
}
