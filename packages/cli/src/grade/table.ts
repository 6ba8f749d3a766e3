import type { Grade } from '@nandpack/check/grade'
import { printable } from '@nandpack/core'
import { colors, MARKS } from '../terminal.ts'

const MOST_REASONS = 3
const LONGEST_REASON = 140

/** A student's row, and below it the first reasons for lost points. */
export function formatRow({ student, passed, total, results }: Grade, width: number): string {
  const score = `${passed}/${total}`.padStart(2 * String(total).length + 1)
  const mark = passed === total ? MARKS.passed : MARKS.failed
  const testsByReason = new Map<string, string[]>()
  for (const { test, passed, message, note, file, line } of results) {
    // A choice among files is worth a look even where the point was earned.
    const [first, next = ''] = message.split(/\n\s*/)
    const place = file && line ? `${file}:${line}: ` : ''
    const reason = passed ? note : place + (first.endsWith(':') ? `${first} ${next}` : first)
    if (reason && !testsByReason.get(reason)?.push(test)) testsByReason.set(reason, [test])
  }
  const reasons = [...testsByReason].map(([reason, [first, ...rest]]) => {
    const tests = rest.length > 0 ? `${first} and ${rest.length} more` : first
    const shown = reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason
    return `${tests}: ${shown}`
  })
  const hidden = reasons.length - MOST_REASONS
  if (hidden > 1) reasons.splice(MOST_REASONS, hidden, `… and ${hidden} more`)
  return [
    `${mark} ${printable(student).padEnd(width)}  ${score}`,
    ...reasons.map((reason) => colors.dim(`    ${printable(reason)}`)),
  ].join('\n')
}
