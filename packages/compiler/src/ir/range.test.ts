import { jumpTaken, toWord } from '@nandpack/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as words from './range.ts'

const edge = fc.oneof(
  fc.integer({ min: -32768, max: 32767 }),
  fc.integer({ min: -4, max: 4 }),
  fc.integer({ min: 32764, max: 32772 }).map(toWord),
)
const span = fc.oneof(fc.nat(6), fc.nat(65535), fc.integer({ min: 32764, max: 32772 }))
/** A range, and a word in it that is often one of its ends. */
const member = fc.tuple(edge, span, span, fc.nat(2)).map(([low, size, offset, where]) => ({
  range: words.range(low, low + size),
  word: toWord(low + [0, size, offset % (size + 1)][where]),
}))
const holds = (range, word) =>
  range !== undefined && ((word - range.low) & 0xffff) <= range.high - range.low
const check = (property) =>
  fc.assert(fc.property(member, member, property), { seed: 1, numRuns: 20_000 })

test('arithmetic on ranges holds the arithmetic on their words', () => {
  check(
    (a, b) =>
      holds(words.add(a.range, b.range), a.word + b.word) &&
      holds(words.subtract(a.range, b.range), a.word - b.word) &&
      holds(words.and(a.range, b.range), a.word & b.word) &&
      holds(words.or(a.range, b.range), a.word | b.word) &&
      holds(words.and(a.range, words.range(b.word, b.word)), a.word & b.word) &&
      holds(words.multiply(a.range, b.range), a.word * b.word) &&
      (b.word === 0 || holds(words.divide(a.range, b.range), Math.trunc(a.word / b.word))) &&
      (a.word < 0 || holds(words.squareRoot(a.range), Math.floor(Math.sqrt(a.word)))) &&
      holds(words.complement(a.range), ~a.word),
  )
})

test('a union holds both, and so does its widening', () => {
  check((a, b) => {
    const both = words.union(a.range, b.range)
    return [both, words.widen(a.range, both)].every(
      (all) => holds(all, a.word) && holds(all, b.word),
    )
  })
})

test('no relation that holds is ruled out', () => {
  check((a, b) => {
    const difference = a.word - b.word
    const kept = (relation) =>
      !jumpTaken(relation, difference) ||
      holds(words.satisfying(a.range, relation, b.range), a.word)
    return (
      jumpTaken(words.possibleRelations(a.range, b.range), difference) &&
      (words.mayOverflow(a.range, b.range) || toWord(difference) === difference) &&
      [1, 2, 3, 4, 5, 6].every(kept)
    )
  })
})

test('equality is possible where the difference of two ranges wraps round to zero', () => {
  expect(jumpTaken(words.possibleRelations(words.range(-32767, 4), words.range(4, 4)), 0)).toBe(
    true,
  )
})
