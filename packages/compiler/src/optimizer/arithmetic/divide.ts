import { binary, plus, times, unary } from '../../ir/build.ts'
import type { Expression } from '../../ir/expression.ts'
import { constant } from '../../ir/node.ts'
import type { Block, Procedure } from '../../ir/procedure.ts'
import { RoutineBuilder } from './routine-builder.ts'

const BITS = 16

/**
 * Long division with no loop. Hack cannot halve, so each doubling of the divisor keeps a cell of
 * its own on the way up, and the way down subtracts them again.
 */
export function divide(general: Procedure): Procedure {
  const code = new RoutineBuilder(general, 0)
  const [rest, divisor] = [code.parameter(), code.parameter()]
  const [quotient, sign] = [code.variable(), code.variable()]
  const multiples = Array.from({ length: BITS }, (_, bit) =>
    bit === 0 ? divisor : code.variable(),
  )
  const less = (bit: number): Expression => binary('sub', rest, multiples[bit])

  // `finders[n]` finds the low n bits of the quotient.
  const finders = [
    code.ifNegative(sign, code.result(unary('neg', quotient)), code.result(quotient)),
  ]
  const take = (bit: number, found: Expression): Block =>
    code.set(
      [
        [rest, less(bit)],
        [quotient, found],
      ],
      finders[bit],
    )
  for (let bit = 0; bit < BITS - 1; bit++) {
    finders.push(code.ifNegative(less(bit), finders[bit], take(bit, plus(quotient, 1 << bit))))
  }
  let rising = take(BITS - 1, constant(1 << (BITS - 1)))
  for (let bit = BITS - 2; bit >= 0; bit--) {
    const test = code.ifNegative(less(bit + 1), take(bit, constant(1 << bit)), rising)
    rising = code.set([[multiples[bit + 1], times(multiples[bit], 2)]], test)
  }
  const unsigned = code.ifNegative(less(0), code.result(constant(0)), rising)
  const signed = code.ifNegative(
    rest,
    code.set(
      [
        [rest, unary('neg', rest)],
        [sign, constant(-1)],
      ],
      unsigned,
    ),
    code.set([[sign, constant(0)]], unsigned),
  )
  // Negating both keeps the quotient, but -32768 has no negation. A divisor of 0 is a fault.
  const flipped = code.set(
    [
      [rest, unary('neg', rest)],
      [divisor, unary('neg', divisor)],
    ],
    signed,
  )
  const rare = code.resultOfGeneral([rest, divisor])
  const negatable = code.ifNegative(binary('and', rest, unary('neg', rest)), rare, flipped)
  return code.finish(
    code.ifPositive(divisor, signed, code.ifPositive(unary('neg', divisor), negatable, rare)),
  )
}
