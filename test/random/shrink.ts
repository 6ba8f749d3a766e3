import { loadModules } from '@nandpack/compiler'
import { stemOf } from '@nandpack/core'
import { formatVm } from '@nandpack/vm'
import { cuts, type Line, toFiles } from '../../packages/check/src/translator/cuts.ts'
import type { Case } from './case.ts'

function toLines({ files, options }: Case): Line[] {
  return loadModules(files, options).flatMap(({ source, commands }) =>
    formatVm(commands)
      .split('\n')
      .filter(Boolean)
      .map((text) => ({ file: `${stemOf(source.name)}.vm`, text })),
  )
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
