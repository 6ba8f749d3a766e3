import { textOnScreen } from '@nandpack/harness'
import { requireMachine, type Verdict, withFault } from './verdict.ts'

export function toShowText(received: unknown, expected: string | RegExp): Verdict {
  const machine = requireMachine(received)
  const actual = textOnScreen(machine.program, machine.ram)
  const pass = shows(actual, expected)
  const message = (): string => {
    const shown = typeof expected === 'string' ? JSON.stringify(expected) : String(expected)
    if (pass) return `Expected the screen not to show ${shown}`
    const unreadable = actual === '' && machine.pixels().includes(1)
    const hint = unreadable
      ? ". Something is drawn, but no character of the program's `Output`"
      : ''
    return withFault(machine, `Expected the screen to show ${shown}${hint}`)
  }
  return { pass, message, expected, actual }
}

function shows(actual: string, expected: string | RegExp): boolean {
  if (typeof expected !== 'string') return actual.search(expected) >= 0
  // Blanks at the end of a row cannot be told from an empty screen.
  const wanted = expected.replace(/ +$/gm, '').trimEnd()
  return wanted === '' ? actual === '' : actual.includes(wanted)
}
