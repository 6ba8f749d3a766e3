import { codeFrameColumns } from '@babel/code-frame'
import { startOfLine } from './lines.ts'
import { type Position, printable, type SourceFile } from './source.ts'

const WIDTH = 120

/** The lines around a position, with a caret. Long lines are cut to a window around the caret. */
export function codeFrame(
  source: SourceFile,
  { line, column }: Position,
  { above = 2, below = 1 } = {},
): string {
  const offset = column > WIDTH ? column - WIDTH / 2 : 0
  const startLine = Math.max(1, line - above)
  const lines = source.text
    .slice(startOfLine(source, startLine), startOfLine(source, line + below + 1))
    .split('\n', line + below + 1 - startLine)
    .map((content) => printable(content.slice(offset, offset + WIDTH)))
  const options = { startLine, linesAbove: above, linesBelow: below }
  return codeFrameColumns(lines.join('\n'), { start: { line, column: column - offset } }, options)
}
