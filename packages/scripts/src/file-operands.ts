import { type Range, rangeOf } from '@nandpack/core'
import { Scanner } from './scan.ts'
import { ScriptError } from './script-error.ts'

/** The files that a script reads, with the place of each name. The script need not parse. */
export function fileOperands(text: string): (Range & { name: string })[] {
  const operands: (Range & { name: string })[] = []
  const lines = text.split('\n')
  const scanner = new Scanner(text)
  let previous = ''
  try {
    for (let token = scanner.next(); token.kind !== 'end'; token = scanner.next()) {
      const { kind, text: name, line, column } = token
      const isFile = previous === 'load' || previous === 'compare-to'
      if (kind === 'word' && isFile && name !== '') {
        const quote = Number(lines[line - 1][column - 1] === '"')
        operands.push({ name, ...rangeOf({ line, column: column + quote }, name.length) })
      }
      previous = name
    }
  } catch (thrown) {
    if (!(thrown instanceof ScriptError)) throw thrown
  }
  return operands
}
