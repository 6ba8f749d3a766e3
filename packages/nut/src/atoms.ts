import { type Reporter, rangeOf, toWord } from '@nandpack/core'
import * as problems from './problems.ts'
import { describe, type Item } from './read.ts'
import { LINE_FEED } from './syntax.ts'

const NAME = /^[\p{L}_][\p{L}\w?!*+<>=-]*$/u

export const isName = (text: string): boolean => NAME.test(text)

/** `Screen.drawPixel`: a function of another file or of the OS. */
export const isQualified = (text: string): boolean =>
  /^[\p{L}\w-]+\./u.test(text) && isName(text.slice(text.indexOf('.') + 1))

export const isNumber = (item: Item): boolean =>
  item.kind === 'atom' && /^[+-]?\d+$/.test(item.text)

export function nameOf(item: Item, reporter: Reporter): string | undefined {
  if (item.kind === 'atom' && isName(item.text)) return item.text
  reporter.report(problems.expected('a name', describe(item)), item)
  return undefined
}

export function numberOf(item: Item, reporter: Reporter): number {
  const text = describe(item)
  const value = Number(text)
  if (!isNumber(item)) reporter.report(problems.expected('a number', text), item)
  else if (value !== toWord(value)) reporter.report(problems.outOfRange(text), item)
  return toWord(value)
}

const ESCAPES = new Map([
  ['\\n', LINE_FEED],
  ['\\"', 34],
  ['\\\\', 92],
])

export function characterCodes(item: Item & { text: string }, reporter: Reporter): number[] {
  return Array.from(item.text.matchAll(/\\?./gsu), ({ 0: text, index }) => {
    const code = /^[ -~]$/.test(text) ? text.charCodeAt(0) : ESCAPES.get(text)
    if (code !== undefined) return code
    const position = { line: item.line, column: item.column + 1 + index }
    reporter.report(problems.badCharacter(text), rangeOf(position, text.length))
    return 0
  })
}
