import { type Range, Reporter, rangeOf, type SourceFile } from '@nandpack/core'
import { blankOutComments, forEachLine } from './parse/lines.ts'
import { parseStatement, type Statement } from './parse/statement.ts'

export interface WrittenName extends Range {
  name: string
  /** A `call` names a macro, and a `use` anything else. The rest define the name. */
  role: 'label' | 'constant' | 'parameter' | 'macro' | 'call' | 'use'
  /** The line of the `.macro` that it is within. */
  macroLine?: number
}

type Named = [name: string, role: WrittenName['role']]

/** Every name as it stands in the text, whatever errors the file has. No macro is expanded. */
export function writtenNames(source: SourceFile): WrittenName[] {
  const names: WrittenName[] = []
  let macroLine: number | undefined
  forEachLine(blankOutComments(source.text, new Reporter(source)), (text, line) => {
    const statement = parseStatement(text)
    if (statement.kind === 'macro') macroLine = line
    else if (statement.kind === 'endm') macroLine = undefined
    let from = startOfNames(statement, text)
    for (const [name, role] of namesIn(statement)) {
      // Blanks may split a name, which then has no one place.
      const start = text.indexOf(name, from)
      if (start < 0) continue
      names.push({ name, role, macroLine, ...rangeOf({ line, column: start + 1 }, name.length) })
      from = start + name.length
    }
    return true
  })
  return names
}

function startOfNames({ kind, column }: Statement, text: string): number {
  if (kind === 'indexed') return text.indexOf('[')
  if (kind === 'macro') return column - 1 + '.macro'.length
  return column - 1 + (kind === 'raw' ? '.word'.length : 0)
}

function namesIn(statement: Statement): Named[] {
  const expressions =
    statement.kind === 'call'
      ? statement.operands
      : 'expression' in statement
        ? [statement.expression]
        : []
  const uses = expressions
    .flat()
    .flatMap((term): Named[] => (term.kind === 'symbol' ? [[term.name, 'use']] : []))
  switch (statement.kind) {
    case 'symbol':
      return [[statement.name, 'use']]
    case 'indexed':
      return namesIn(statement.address)
    case 'definition':
      return [[statement.name, 'constant'], ...uses]
    case 'label':
    case 'call':
      return [[statement.name, statement.kind], ...uses]
    case 'macro':
      return [
        [statement.name, 'macro'],
        ...statement.parameters.map((name): Named => [name, 'parameter']),
      ]
    default:
      return uses
  }
}
