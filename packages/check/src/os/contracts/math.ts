import { grouped } from '@nandpack/core'
import type { Random } from '../../tool/random.ts'
import type { Bench } from '../bench.ts'
import { Breach, type Clause, type Contract, callText, expectValue } from '../contract.ts'

/** −32768 is left out: the book's algorithms start with `abs`, which has no answer for it. */
const EDGES = [1, 2, 3, 0, 7, 10, 181, 255, 256, 16383, 16384, 20000, 32766, 32767]
const SIGNED = [...EDGES, ...EDGES.filter(Boolean).map((value) => -value)]

/** About what the book's `multiply` takes in `standard` code, with a function that tests a bit. */
const BOOK_MULTIPLY = 3000

const anyValue = (random: Random): number =>
  random.between(-32767, 32767) % (1 << random.between(1, 15))

const singles = (random: Random): number[][] =>
  [...SIGNED, ...random.several(60, 60, () => anyValue(random))].map((x) => [x])

const pairs = (random: Random): number[][] => [
  ...SIGNED.flatMap((y) => SIGNED.map((x) => [x, y])),
  ...random.several(200, 200, () => [anyValue(random), anyValue(random)]),
]

/** Each side of every step of the result. */
const radicands = (): number[][] =>
  Array.from({ length: 182 }, (_, root) => [
    [root ** 2],
    [Math.min((root + 1) ** 2 - 1, 32767)],
  ]).flat()

interface Speed {
  /** Far more cycles than the book's algorithm takes. */
  limit(bench: Bench): number
  algorithm: string
}

function computes(
  name: string,
  inputs: (random: Random) => number[][],
  expected: (...args: number[]) => number,
  speed?: Speed,
): Clause {
  return (bench, random) => {
    const limit = speed?.limit(bench) ?? Number.POSITIVE_INFINITY
    for (const args of inputs(random)) {
      const result = Math.trunc(expected(...args)) + 0
      if (!(Math.abs(result) <= 32767)) continue
      const text = callText(name, ...args)
      expectValue(text, bench.call(name, args), result)
      if (bench.cycles <= limit) continue
      const cost = `takes ${grouped(bench.cycles)} cycles, far more than the book's algorithm`
      throw new Breach('os-slow', `${text} ${cost}, which ${speed?.algorithm}`)
    }
  }
}

/** In units of the class's own `multiply`, so that a slow one is not held against its callers. */
function multiplications(bench: Bench, count: number): number {
  try {
    bench.attempt('Math.multiply', [181, 181], { budget: 100 * BOOK_MULTIPLY })
  } catch (thrown) {
    if (!(thrown instanceof Breach)) throw thrown
  }
  return count * Math.max(bench.cycles, BOOK_MULTIPLY)
}

export const MATH: Contract = {
  abs: computes('Math.abs', singles, Math.abs),
  min: computes('Math.min', pairs, Math.min),
  max: computes('Math.max', pairs, Math.max),
  multiply: computes('Math.multiply', pairs, (x, y) => x * y, {
    limit: () => 50 * BOOK_MULTIPLY,
    algorithm: 'shifts and adds once for each of the 16 bits',
  }),
  divide: computes('Math.divide', pairs, (x, y) => x / y, {
    limit: (bench) => multiplications(bench, 120),
    algorithm: 'doubles the divisor, 15 times at most',
  }),
  sqrt: computes('Math.sqrt', radicands, Math.sqrt, {
    limit: (bench) => multiplications(bench, 60),
    algorithm: 'finds the 8 bits of the root one by one',
  }),
}
