import { formatFault, type Machine } from '@nandpack/harness'

/** What a matcher returns. The test runner shows a diff of `expected` and `actual`. */
export interface Verdict {
  pass: boolean
  message: () => string
  expected?: unknown
  actual?: unknown
}

/** Throws rather than fails, or `.not` would pass on the wrong kind of value. */
export function requireMachine(received: unknown): Machine {
  if (typeof (received as Machine | undefined)?.peek === 'function') return received as Machine
  throw new TypeError('This matcher needs a harness: `expect(createHarness(program))`')
}

/** A fault is the likeliest reason for a wrong result, so a failure mentions it. */
export function withFault({ fault }: Machine, message: string): string {
  return fault ? `${message}\n\nThe program has stopped at a fault: ${formatFault(fault)}` : message
}
