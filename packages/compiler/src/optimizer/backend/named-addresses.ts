import { HEAP_BASE } from '@nandpack/core'
import { type Range, range } from '../../ir/range.ts'
import type { VmFunction } from '../lift/functions.ts'

/** How far to either side of a base an index of unknown size is taken to reach. */
const NEARBY = 64
/** An array from here up is taken to run to the heap. Below, that would leave no room for cells. */
const LOWEST_OPEN_ARRAY = 1280

/**
 * The words of the stack's area that the program may use by their addresses, which cells keep off:
 * those in `accessed`, those around `bases`, and any constant of a function that is not analysed.
 */
export function namedAddresses(
  accessed: Range[],
  bases: number[],
  unanalysed: Iterable<VmFunction>,
): Set<number> {
  const named = new Uint8Array(HEAP_BASE)
  const arrays = bases.map((base) =>
    range(base - NEARBY, base >= LOWEST_OPEN_ARRAY ? HEAP_BASE : base + NEARBY),
  )
  for (const { low, high } of [...accessed, ...arrays]) named.fill(1, low, high + 1)
  for (const { commands, start, end } of unanalysed) {
    for (const command of commands.slice(start, end)) {
      if ('segment' in command && command.segment === 'constant') named[command.index] = 1
    }
  }
  return new Set([...named.keys()].filter((address) => named[address]))
}
