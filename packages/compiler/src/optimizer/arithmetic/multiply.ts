import { binary, plus, times, unary } from '../../ir/build.ts'
import type { Expression } from '../../ir/expression.ts'
import type { Block, Procedure } from '../../ir/procedure.ts'
import { RoutineBuilder } from './routine-builder.ts'

const DIGITS = 16
/** Factors below this are looked for first. */
const SMALL = 4

/**
 * Searches for each hexadecimal digit of the smaller factor, and multiplies by it as a constant.
 * Unless the product overflows, that factor has only two.
 */
export function multiply(general: Procedure): Procedure {
  const code = new RoutineBuilder(general, 0)
  const [x, y] = [code.parameter(), code.parameter()]
  const [sum, other] = [code.variable(), code.variable()]
  const below = (bound: number): Expression => plus(y, -bound)
  const product = (digit: number): Block => code.result(times(x, digit))

  const lowDigit = code.search(0, DIGITS, below, (digit) =>
    code.result(binary('add', times(x, digit), sum)),
  )
  const highDigit = code.search(
    1,
    DIGITS,
    (digit) => below(digit * DIGITS),
    (digit) =>
      code.set(
        [
          [y, below(digit * DIGITS)],
          [sum, times(x, digit * DIGITS)],
        ],
        lowDigit,
      ),
  )
  const large = code.ifNegative(below(DIGITS * DIGITS), highDigit, code.resultOfGeneral([x, y]))
  const [small, oneDigit] = [
    code.search(0, SMALL, below, product),
    code.search(SMALL, DIGITS, below, product),
  ]
  const bySize = (otherwise: Block): Block =>
    code.ifNegative(below(SMALL), small, code.ifNegative(below(DIGITS), oneDigit, otherwise))

  const swapped = bySize(large)
  const swap = (sign: number): Block =>
    code.set(
      [
        [other, times(x, sign)],
        [x, times(y, sign)],
        [y, other],
      ],
      swapped,
    )
  const ordered = code.ifNegative(
    x,
    code.ifPositive(binary('add', x, y), swap(-1), large),
    code.ifNegative(binary('sub', x, y), swap(1), large),
  )
  const unsigned = bySize(ordered)
  return code.finish(
    code.ifNegative(
      y,
      code.set(
        [
          [x, unary('neg', x)],
          [y, unary('neg', y)],
        ],
        unsigned,
      ),
      unsigned,
    ),
  )
}
