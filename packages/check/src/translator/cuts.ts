import type { Files } from '../tool/tool.ts'

/** One command of a program, as text. */
export interface Line {
  file: string
  text: string
}

const SHORT_CUTS = [12, 10, 8, 7, 6, 5, 4, 3, 2, 1]

export function toFiles(lines: Line[]): Files {
  const files: Files = {}
  for (const { file, text } of lines) files[file] = `${files[file] ?? ''}${text}\n`
  return files
}

/** How far the stack's depth moves over a command. */
function effect(text: string): number {
  const [op, , count] = text.split(' ')
  if (op === 'push') return 1
  if (op === 'call') return 1 - Number(count)
  return ['neg', 'not', 'label', 'goto', 'function'].includes(op) ? 0 : -1
}

/** The lengths of cut worth trying at `start`: most leave the stack as deep as it was. */
export function cuts(lines: Line[], start: number): number[] {
  let end = start + 1
  while (end < lines.length && !lines[end].text.startsWith('function ')) end++
  if (lines[start].text.startsWith('function ')) return [end - start]
  const balanced: number[] = []
  for (let at = start, depth = 0; at < end; at++) {
    depth += effect(lines[at].text)
    if (depth === 0) balanced.push(at + 1 - start)
  }
  const long = [1, 2, 4, 8].map((part) => balanced[Math.floor((balanced.length - 1) / part)] ?? 1)
  const short = SHORT_CUTS.filter((length) => length <= 2 || balanced.includes(length))
  return [...new Set([...long, ...short])].filter((length) => start + length <= end)
}
