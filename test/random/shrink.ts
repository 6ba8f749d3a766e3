import { loadModules } from '@nandpack/compiler'
import { stemOf } from '@nandpack/core'
import { formatVm } from '@nandpack/vm'
import type { Case } from './case.ts'

interface Line {
  file: string
  text: string
}

const SHORT_CUTS = [12, 10, 8, 7, 6, 5, 4, 3, 2, 1]

function toLines({ files, options }: Case): Line[] {
  return loadModules(files, options).flatMap(({ source, commands }) =>
    formatVm(commands)
      .split('\n')
      .filter(Boolean)
      .map((text) => ({ file: `${stemOf(source.name)}.vm`, text })),
  )
}

function toFiles(lines: Line[]): Case['files'] {
  const files: Case['files'] = {}
  for (const { file, text } of lines) files[file] = `${files[file] ?? ''}${text}\n`
  return files
}

/** Simpler commands that leave the stack as deep. */
function simpler(text: string): string[][] {
  const [op, name, number] = text.split(' ')
  const count = Number(number)
  if (op === 'call') return [count ? Array(count - 1).fill('add') : ['push constant 0']]
  if (op === 'function') return count ? [[`function ${name} ${count - 1}`]] : []
  if (op === 'if-goto') return [['pop temp 0'], ['pop temp 0', `goto ${name}`]]
  if (op === 'pop') return name === 'temp' ? [] : [['pop temp 0']]
  if (op !== 'push' || (name === 'constant' && (count === 0 || count === 1))) return []
  return [['push constant 0'], ['push constant 1']]
}

/** How far the stack's depth moves over a command. */
function effect(text: string): number {
  const [op, , count] = text.split(' ')
  if (op === 'push') return 1
  if (op === 'call') return 1 - Number(count)
  return ['neg', 'not', 'label', 'goto', 'function'].includes(op) ? 0 : -1
}

/** The lengths of cut worth trying at `start`: most leave the stack as deep as it was. */
function cuts(lines: Line[], start: number): number[] {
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

/** A smaller program, as VM code, that still fails. It stops once it has tried `patience` lines. */
export function shrink(failing: Case, fails: (smaller: Case) => boolean, patience = 2e6): Case {
  const options = { ...failing.options, os: 'none' }
  let lines = toLines(failing)
  let tried = 0
  const accept = (candidate: Line[]): boolean => {
    tried += candidate.length
    if (tried > patience || !fails({ ...failing, options, files: toFiles(candidate) })) return false
    lines = candidate
    return true
  }
  if (!accept(lines)) return failing
  const cutAt = (at: number): boolean =>
    at < lines.length && cuts(lines, at).some((length) => accept(lines.toSpliced(at, length)))
  const simplifyAt = (at: number): boolean => {
    const { file, text } = lines[at]
    const replace = (texts: string[]): Line[] =>
      lines.toSpliced(at, 1, ...texts.map((text) => ({ file, text })))
    return simpler(text).some((texts) => accept(replace(texts)))
  }
  for (let before: Line[] = []; before !== lines && tried <= patience; ) {
    before = lines
    // Calls first: without them, whole functions can go.
    for (let at = lines.length - 1; at >= 0; at--) if (/^call /.test(lines[at].text)) simplifyAt(at)
    for (let at = lines.length - 1; at >= 0; at--) if (/^function /.test(lines[at].text)) cutAt(at)
    for (let at = 0; at < lines.length && tried <= patience; at++) while (cutAt(at));
    for (let at = lines.length - 1; at >= 0; at--) simplifyAt(at)
  }
  return { ...failing, options, files: toFiles(lines) }
}
