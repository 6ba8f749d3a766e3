import { codeFrameColumns } from '@babel/code-frame'
import { startOfLine } from './lines.ts'
import { type Position, printable, type SourceFile } from './source.ts'

const LINES_ABOVE = 2
const WIDTH = 120

/** The lines around a position, with a caret. Long lines are cut to a window around the caret. */
export function codeFrame(source: SourceFile, { line, column }: Position): string {
  const offset = column > WIDTH ? column - WIDTH / 2 : 0
  const startLine = Math.max(1, line - LINES_ABOVE)
  const lines = source.text
    .slice(startOfLine(source, startLine), startOfLine(source, line + 2))
    .split('\n', line + 2 - startLine)
    .map((content) => printable(content.slice(offset, offset + WIDTH)))
  const options = { startLine, linesAbove: LINES_ABOVE, linesBelow: 1 }
  return codeFrameColumns(lines.join('\n'), { start: { line, column: column - offset } }, options)
}
