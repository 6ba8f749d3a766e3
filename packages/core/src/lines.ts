import type { SourceFile } from './source.ts'

const lineStarts = new WeakMap<SourceFile, number[]>()

/** Found once for a file, and only as far as is asked, because a flood of errors asks often. */
export function startOfLine(source: SourceFile, line: number): number | undefined {
  const starts = lineStarts.get(source) ?? [0]
  lineStarts.set(source, starts)
  while (starts.length < line) {
    const lineEnd = source.text.indexOf('\n', starts[starts.length - 1])
    if (lineEnd < 0) break
    starts.push(lineEnd + 1)
  }
  return starts[line - 1]
}

/** Without its line end. Empty past the end of the file. */
export function lineText(source: SourceFile, line: number): string {
  const start = startOfLine(source, line) ?? source.text.length
  const next = startOfLine(source, line + 1)
  return source.text.slice(start, next && next - 1)
}
