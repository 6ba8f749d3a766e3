import { toWord } from '@nandpack/core'
import { checkWord } from '@nandpack/harness'
import { requireMachine, type Verdict, withFault } from './verdict.ts'

export type ExpectedRam = Record<number | string, number | readonly number[]>

export function toHaveRam(received: unknown, cells: ExpectedRam): Verdict {
  const machine = requireMachine(received)
  const expected: Record<string, number> = {}
  const actual: Record<string, number> = {}
  for (const [key, values] of Object.entries(cells)) {
    const isAddress = /^-?\d+$/.test(key)
    const first = machine.addressOf(isAddress ? Number(key) : key)
    ;[values].flat().forEach((value, offset) => {
      const place = `RAM[${first + offset}]`
      const label = isAddress || offset > 0 ? place : `${key} (${place})`
      expected[label] = toWord(checkWord(value))
      actual[label] = machine.peek(first + offset)
    })
  }
  const labels = Object.keys(expected)
  if (labels.length === 0) throw new TypeError('`toHaveRam` needs at least one cell')
  const wrong = labels.filter((label) => expected[label] !== actual[label])
  const message = (): string => {
    if (wrong.length === 0) return 'Expected RAM to differ, but every cell has the value given'
    const others = wrong.length > 1 ? `, and ${wrong.length - 1} more cells differ` : ''
    const [label] = wrong
    return withFault(machine, `${label} is ${actual[label]}, expected ${expected[label]}${others}`)
  }
  return { pass: wrong.length === 0, message, expected, actual }
}
