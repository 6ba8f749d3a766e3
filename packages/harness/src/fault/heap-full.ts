import type { Fault, Leak } from '../types/run.ts'
import { formatLeak } from './format.ts'

/** The code that the book's OS gives a heap overflow. */
const HEAP_OVERFLOW = 6

export const isHeapFull = (fault: Fault | undefined): boolean =>
  fault?.code === HEAP_OVERFLOW || fault?.kind === 'outside-heap'

/** The fault of a full heap, with the likely reason. */
export function withLeaks(fault: Fault, leaks: Leak[]): Fault {
  const reason = leaks[0]
    ? `The largest leak is ${formatLeak(leaks[0])}`
    : 'Nothing has leaked: every block is still pointed at'
  return { ...fault, leaks, message: `${fault.message}. ${reason}` }
}
