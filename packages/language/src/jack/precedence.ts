/** Jack applies operators from left to right, so `1 + 2 * 3` is 9. */
import { type Position, rangeOf } from '@nandpack/core'
import type { Expression } from '@nandpack/jack'
import { editOf } from '../file-kind.ts'
import { endOf } from '../ranges.ts'
import type { Edit } from '../types.ts'

/** How tightly each binds in arithmetic and in most languages. */
const BINDING: Record<string, number> = {
  '|': 0,
  '&': 1,
  '=': 2,
  '<': 2,
  '>': 2,
  '+': 3,
  '-': 3,
  '*': 4,
  '/': 4,
}

/** The index of the first operator that binds more tightly than the one before it, or -1. */
export function firstSurprise({ terms, operators }: Expression): number {
  // A half-typed expression may yet get its parentheses.
  if (operators.length < 2 || terms.length <= operators.length) return -1
  return operators.findIndex(
    ({ kind }, index) => index > 0 && BINDING[kind] > BINDING[operators[index - 1].kind],
  )
}

/** The first and the last term within a pair of parentheses. */
type Group = [first: number, last: number]

/** Those that spell out what Jack does. */
export function groupsAsJack({ operators }: Expression): Group[] {
  return operators.flatMap(({ kind }, index): Group[] =>
    index > 0 && BINDING[kind] > BINDING[operators[index - 1].kind] ? [[0, index]] : [],
  )
}

/** Those that give the usual precedence: each operator's right side, where that is not one term. */
export function groupsAsUsual({ operators }: Expression): Group[] {
  return operators.flatMap(({ kind }, index): Group[] => {
    let last = index + 1
    while (last < operators.length && BINDING[operators[last].kind] > BINDING[kind]) last++
    return last > index + 1 ? [[index + 1, last]] : []
  })
}

export function parenthesise(file: string, { terms }: Expression, groups: Group[]): Edit[] {
  const marks = terms.map(() => ['', ''])
  for (const [first, last] of groups) {
    marks[first][0] += '('
    marks[last][1] += ')'
  }
  const insert = (at: Position, text: string): Edit[] =>
    text ? [editOf(file, rangeOf(at, 0), text)] : []
  return marks.flatMap(([open, close], index) => [
    ...insert(terms[index].first, open),
    ...insert(endOf(terms[index].last), close),
  ])
}
