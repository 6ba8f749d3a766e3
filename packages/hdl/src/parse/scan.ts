import { type Range, rangeOf } from '@nandpack/core'
import type { Name } from './syntax.ts'

/**
 * A block comment; a line comment, which in the course's simulator one `/` starts; a number; a
 * word, which may be no valid name; or a symbol.
 */
const TOKEN =
  /\n|\/\*[\s\S]*?(?:\*\/|$)|\/[^\n]*|\d+(?![\p{L}\w])|[\p{L}\w][\p{L}\w.-]*|\.\.|[^\s\u200b]/gu

export interface Scanned {
  /** The last is empty, and stands just after the one before. */
  tokens: Name[]
  /** The start of a comment that runs to the end of the file. */
  openComment?: Range
}

export function scan(text: string): Scanned {
  let openComment: Range | undefined
  const tokens: Name[] = []
  let line = 1
  let lineStart = 0
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const column = index - lineStart + 1
    if (token[0] !== '/' && token !== '\n') {
      tokens.push({ text: token, line, column, endLine: line, endColumn: column + token.length })
      continue
    }
    if (token.startsWith('/*') && !token.slice(2).endsWith('*/')) {
      openComment = rangeOf({ line, column }, 2)
    }
    for (let at = token.indexOf('\n'); at >= 0; at = token.indexOf('\n', at + 1)) {
      line++
      lineStart = index + at + 1
    }
  }
  const { endLine = 1, endColumn = 1 } = tokens.at(-1) ?? {}
  tokens.push({ text: '', ...rangeOf({ line: endLine, column: endColumn }, 0) })
  return { tokens, openComment }
}
