import type { Random } from '@nandpack/check'
import { ODD_LABELS } from './names.ts'
import type { Code, Scope } from './scope.ts'

/** A constant as compilers write it or, in a wild program, sometimes as a negative literal. */
export function constant(scope: Scope, value: number): Code {
  if (value >= 0 || scope.dares('negative literals')) return `push constant ${value}`
  if (value === -32768 || scope.random.chance(0.3)) return `push constant ${~value}, not`
  return `push constant ${-value}, neg`
}

/** The same code with labels of its own, and with a share of its free constants changed. */
export function vary(scope: Scope, code: Code, share: number): Code {
  const { random } = scope
  const labels = new Map<string, string>()
  for (const [, label] of code.matchAll(/label (@\d+)/g)) labels.set(label, scope.label())
  return code
    .replace(/@\d+/g, (label) => labels.get(label) ?? label)
    .replace(/#-?\d+/g, (old) => (random.chance(share) ? `#${runValue(random)}` : old))
}

function runValue(random: Random): number {
  if (random.liking('runs of small values', 0.3)) return random.between(0, 63)
  return random.liking('runs of letters', 0.3) ? random.between(32, 126) : random.value()
}

/** One function's text. Every function counts its labels from the same name, as compilers do. */
export function finish(scope: Scope, code: Code): string {
  const labels = new Map<string, string>()
  const spare = scope.dares('odd names') ? [...ODD_LABELS] : []
  const nameOf = (label: string): string => {
    if (!labels.has(label)) {
      const [odd] = spare.splice(scope.random.between(0, spare.length - 1), 1)
      labels.set(label, odd ?? `L${labels.size}`)
    }
    return labels.get(label) as string
  }
  return code
    .replace(/#(-?\d+)/g, (_, value) => constant(scope, Number(value)))
    .replace(/%(\d+)/g, (_, index) => String(scope.locals + Number(index)))
    .replace(/@\d+/g, nameOf)
    .replace(/[,\n][\s,]*/g, '\n')
    .trim()
}
