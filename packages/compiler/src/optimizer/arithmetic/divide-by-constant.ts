import { plus, unary } from '../../ir/build.ts'
import type { Expression } from '../../ir/expression.ts'
import { constant } from '../../ir/node.ts'
import type { Block, Procedure } from '../../ir/procedure.ts'
import { RoutineBuilder } from './routine-builder.ts'

/**
 * Long division with the divisor's multiples written out. It ends in a binary search for the last
 * bits: each one more saves 5 cycles and doubles the search's words.
 *
 *     … if (x >= 160) { x -= 160; q += 16 }  if (x < 80) { if (x < 40) … return q + 3 … }
 */
export function divideByConstant(
  general: Procedure,
  signed: number,
  mostSearched: number,
): Procedure {
  const code = new RoutineBuilder(general, signed)
  const [rest, quotient] = [code.parameter(), code.variable()]
  const divisor = Math.abs(signed)
  const result = (value: Expression): Block => code.result(signed < 0 ? unary('neg', value) : value)
  const ifBelow = (bound: number, below: Block, otherwise: Block): Block =>
    code.ifNegative(plus(rest, -bound), below, otherwise)
  const enter = (added: number, found: Expression, next: Block): Block =>
    code.set(
      [
        [rest, plus(rest, added)],
        [quotient, found],
      ],
      next,
    )

  let bits = 0
  while (divisor << bits < 32768) bits++
  const searched = Math.min(mostSearched, bits)
  // `finders[n]` finds the low n bits of the quotient, given that the rest is below divisor * 2^n.
  const finders: Block[] = []
  finders[searched] = code.search(
    0,
    1 << searched,
    (bound) => plus(rest, -bound * divisor),
    (low) => result(plus(quotient, low)),
  )
  for (let bit = searched; bit < bits; bit++) {
    const step = enter(-(divisor << bit), plus(quotient, 1 << bit), finders[bit])
    finders[bit + 1] = ifBelow(divisor << bit, finders[bit], step)
  }

  // Small dividends skip the high bits. A negative one is raised by a multiple of the divisor.
  const raised = (count: number): Block =>
    enter((divisor << count) + divisor - 1, constant(-(1 << count)), finders[count])
  let [positive, negative] = [finders[bits], raised(bits)]
  for (const count of [searched + 4, searched + 2, searched].filter((one) => one < bits)) {
    positive = ifBelow(divisor << count, finders[count], positive)
    negative = ifBelow(-(divisor << count), negative, raised(count))
  }
  negative = ifBelow(1 - divisor, negative, result(constant(0)))
  return code.finish(ifBelow(0, negative, enter(0, constant(0), positive)))
}
