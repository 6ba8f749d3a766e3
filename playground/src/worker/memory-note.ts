import { formatLeaks, type Harness, isHeapFull } from '@nandpack/harness'

/** What there is to say of the heap, for a machine that stands still. */
export function memoryNote(harness: Harness): string | undefined {
  const { checkMemory, fault } = harness
  if (fault && !isHeapFull(fault)) return undefined
  if (!checkMemory) return fault && 'To see what has leaked, turn on "Check memory".'
  const lines = formatLeaks(harness.leaks()).map((line) => line.trim())
  return lines.length > 0 ? `Leaked: ${lines.join('; ')}` : 'Nothing has leaked.'
}
