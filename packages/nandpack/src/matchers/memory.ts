import { formatFault, formatLeaks, type Harness } from '@nandpack/harness'
import { requireMachine, type Verdict } from './verdict.ts'

export function toHaveNoLeaks(received: unknown): Verdict {
  const harness = requireMachine(received) as Harness
  if (!harness.checkMemory) {
    throw new TypeError('This matcher needs `createHarness(program, { checkMemory: true })`')
  }
  const { fault } = harness
  const leaks = harness.leaks()
  // Throws rather than fails, or `.not` would take the fault for a leak.
  if (fault && !fault.leaks?.length) {
    throw new Error(`The program has stopped at a fault: ${formatFault(fault)}`)
  }
  const pass = leaks.length === 0
  const message = (): string =>
    pass
      ? 'Expected the program to have leaked'
      : ['Expected no leaks, but found:', ...formatLeaks(leaks)].join('\n')
  return { pass, message }
}
