import { Reporter, type SourceFile } from '@nandpack/core'
import { blankOutComments } from './parse/lines.ts'
import { parseStatement } from './parse/statement.ts'

export interface LastLabels {
  /** The file, with spaces where each earlier definition of a label stood. */
  text: string
  /** The file's lines, without block comments. */
  lines: string[]
  /** Labels that are defined more than once, with the line of each definition. */
  repeated: Map<string, number[]>
}

/** Of a label's definitions, only the last counts. */
export function keepLastLabels(source: SourceFile): LastLabels {
  const written = source.text.split('\n')
  // What is wrong with the text is reported when it is assembled.
  const lines = blankOutComments(source.text, new Reporter(source)).split('\n')
  const definitions = new Map<string, number[]>()
  for (const [index, line] of lines.entries()) {
    const statement = line.trimStart().startsWith('(') ? parseStatement(line) : undefined
    if (statement?.kind !== 'label') continue
    const where = definitions.get(statement.name) ?? []
    where.push(index + 1)
    definitions.set(statement.name, where)
  }
  const repeated = new Map([...definitions].filter(([, where]) => where.length > 1))
  for (const line of [...repeated.values()].flatMap((where) => where.slice(0, -1))) {
    const [code, text] = [lines[line - 1], written[line - 1]]
    const [start, end] = [code.indexOf('('), code.indexOf(')') + 1]
    written[line - 1] = text.slice(0, start).padEnd(end) + text.slice(end)
  }
  return { text: written.join('\n'), lines, repeated }
}
