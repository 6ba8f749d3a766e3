/** Seeded inputs for a course chip: always ones whose results the book defines. */
import { COMPUTATIONS, encode, KBD, seededFractions } from '@nandpack/core'
import { maskOf, type Pin } from '../design/design.ts'

const RANDOM_SEQUENCES = 8
const RANDOM_STEPS = 100
const EDGES = [0, 1, -1, 0x7fff, 0x8000, 0x5555, 0xaaaa]
/** Each level of the book's memories chooses among eight parts. */
const DIGIT_BITS = 3

/** Held down while a chip with a `Keyboard` is compared. */
export const KEY = 75

/** For each step, a value for each pin. */
export type Sequence = number[][]

/** Each is for a chip that starts afresh. */
export function* sequencesFor(pins: Pin[]): Generator<Sequence> {
  const fraction = seededFractions(1)
  const below = (limit: number): number => Math.floor(fraction() * limit)
  const address = pins.find(({ name }) => name === 'address')
  if (address) return yield* memorySequences(address.width, below)

  const computations = [...COMPUTATIONS.values()]
  const instruction = (destination: number): number =>
    encode(computations[below(computations.length)], destination, below(8))
  const names = pins.map(({ name }) => name)
  /** The book does not say whether a CPU stores a result while it is being reset. */
  const defined = (step: number[]): number[] =>
    names.includes('instruction') && step[names.indexOf('reset')]
      ? step.with(names.indexOf('instruction'), instruction(0))
      : step
  const valueFor = ({ name, width }: Pin): number => {
    if (name === 'reset') return Number(below(10) === 0)
    if (name === 'instruction' && below(3)) return instruction(below(8))
    const kinds = [EDGES[below(EDGES.length)], 1 << below(16), below(0x10000)]
    const value = width === 16 ? kinds[below(3)] : below(2 ** width)
    return value & maskOf(name === 'instruction' ? 15 : width)
  }
  for (let count = 0; count < RANDOM_SEQUENCES; count++) {
    yield Array.from({ length: RANDOM_STEPS }, () => defined(pins.map(valueFor)))
  }
}

/**
 * Over eight turns, every octal digit of an address takes every value. Each turn writes a word there
 * and at each address one bit away, and reads them back. That shows a part that is unreachable, or
 * shares another's cells.
 */
function* memorySequences(width: number, below: (limit: number) => number): Generator<Sequence> {
  // Only `Memory` has addresses past the keyboard's.
  const last = Math.min(maskOf(width), KBD)
  const offsets = Array.from({ length: Math.ceil(width / DIGIT_BITS) }, () => below(8))
  for (let turn = 0; turn < 8; turn++) {
    const digits = offsets.map((offset) => (offset + turn) % 8)
    const centre = digits.reduce((address, digit) => address * 8 + digit) & maskOf(width)
    const around = Array.from({ length: width }, (_, bit) => centre ^ (1 << bit))
    const addresses = [...new Set([centre, ...around].map((at) => Math.min(at, last)))]
    const writes = addresses.map((at) => [below(0x10000), Number(at !== KBD), at])
    // The centre is read twice, in case reading it wrote to it.
    const reads = [...addresses, addresses[0]].map((at) => [below(0x10000), 0, at])
    yield [...writes, ...reads]
  }
}
