import {
  MAX_NESTING,
  nestedTooDeeply,
  type Position,
  type Problem,
  type Range,
  type Reporter,
  rangeOf,
} from '@nandpack/core'
import { MAX_OPERAND } from '@nandpack/vm'
import { MAX_ITEMS } from './limits.ts'
import * as problems from './problems.ts'

export type List = Range & { kind: 'list'; items: Item[] }

/** An S-expression. A string's text is what stands between its quotes. */
export type Item = List | (Range & { kind: 'atom' | 'string'; text: string })

/** A line end, a comment, a parenthesis, an opening quote or an atom. Blanks lie between. */
const TOKEN = /\n|;[^\n]*|[()"]|[^\s\u200b()";]+/g

/** The file's S-expressions, or undefined where its brackets or quotes do not match. */
export function read(text: string, reporter: Reporter): Item[] | undefined {
  const open: List[] = [{ kind: 'list', items: [], ...rangeOf({ line: 1, column: 1 }, 0) }]
  const tokens = new RegExp(TOKEN)
  const fail = (problem: Problem, position: Position): undefined => {
    reporter.report(problem, position)
  }
  let line = 1
  let lineStart = 0
  let count = 0
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const token = match[0]
    const column = match.index - lineStart + 1
    const list = open[open.length - 1]
    if (token === '\n') {
      line++
      lineStart = tokens.lastIndex
    } else if (token === ')') {
      if (open.length === 1) return fail(problems.strayClose(), { line, column })
      if (list.items.length > MAX_OPERAND) return fail(problems.listTooLong(), list)
      list.endLine = line
      list.endColumn = column + 1
      open.pop()
    } else if (token[0] !== ';') {
      if (++count > MAX_ITEMS) return fail(problems.tooManyItems(), { line, column })
      if (token === '(') {
        if (open.length > MAX_NESTING) return fail(nestedTooDeeply(), { line, column })
        open.push({ kind: 'list', items: [], ...rangeOf({ line, column }, 1) })
        list.items.push(open[open.length - 1])
      } else if (token === '"') {
        const end = closingQuote(text, tokens.lastIndex)
        if (end < 0) return fail(problems.unclosedString(), { line, column })
        const range = rangeOf({ line, column }, end + 1 - match.index)
        list.items.push({ kind: 'string', text: text.slice(tokens.lastIndex, end), ...range })
        tokens.lastIndex = end + 1
      } else {
        list.items.push({ kind: 'atom', text: token, ...rangeOf({ line, column }, token.length) })
      }
    }
  }
  return open.length > 1 ? fail(problems.unclosedList(), open[1]) : open[0].items
}

function closingQuote(text: string, start: number): number {
  for (let at = start; at < text.length && text[at] !== '\n'; at++) {
    if (text[at] === '"') return at
    if (text[at] === '\\' && text[at + 1] !== '\n') at++
  }
  return -1
}

/** How a message shows an item. */
export function describe(item: Item): string {
  if (item.kind !== 'list') return item.kind === 'atom' ? item.text : `"${item.text}"`
  const [head] = item.items
  return head ? `(${head.kind === 'atom' ? `${head.text} ` : ''}…)` : '()'
}
