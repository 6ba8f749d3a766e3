import { lineText } from './lines.ts'
import { extensionOf, type Position, type SourceFile } from './source.ts'

/** A stretch of a file. Columns count UTF-16 units, and the end is just past the last of them. */
export interface Range extends Position {
  endLine: number
  endColumn: number
}

export function rangeOf({ line, column }: Position, length: number): Range {
  return { line, column, endLine: line, endColumn: column + length }
}

const ONE_COMMAND_A_LINE = ['.vm', '.asm', '.hack']
const TOKEN = /^(?:[\p{L}\w$]+(?:\.[\p{L}\w$]+)*|"[^"]*"|.)/u

/**
 * Commands keep only where they start. This gives the extent of what starts there: the rest of the
 * command in a language with one to a line, and otherwise one name, number, string or symbol.
 */
export function rangeAt(source: SourceFile, at: Position | Range): Range {
  const { line, column } = at
  if ('endLine' in at) return { line, column, endLine: at.endLine, endColumn: at.endColumn }
  const rest = lineText(source, line).slice(column - 1)
  const text = ONE_COMMAND_A_LINE.includes(extensionOf(source.name))
    ? rest.split(/\/[/*]/, 1)[0].trimEnd()
    : ''
  return rangeOf(at, (text || (TOKEN.exec(rest)?.[0] ?? '')).length)
}
