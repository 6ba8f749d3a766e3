/**
 * A wrong value in a variable, or a wrong turn, may show only many statements later. To find the
 * statement that made it, the class is compiled again with calls that report each step:
 *
 *   let x = y;   becomes   do Memory.poke(32767, 12); let x = y; do Memory.poke(32766, x);
 *
 * This relies on nothing in the compiler's output but that such a call works.
 */
import { MAX_LITERAL } from '@nandpack/core'
import { after, before, edited, parse, statementsOf } from '../jack/source.ts'

/** Addresses that the machine does not have. */
export const STATEMENT_MARK: number = MAX_LITERAL
export const VALUE_MARK: number = MAX_LITERAL - 1

/** Every statement stays on its line. */
export function marked(name: string, text: string): string {
  const { source, tree } = parse(name, text)
  const edits = statementsOf(tree).flatMap((statement, index) => {
    const start = before(
      source,
      statement,
      `do Memory.poke(${STATEMENT_MARK}, ${index % MAX_LITERAL}); `,
    )
    if (statement.kind !== 'let' || statement.target?.kind !== 'variable') return [start]
    const variable = statement.target.first.text
    return [start, after(source, statement, ` do Memory.poke(${VALUE_MARK}, ${variable});`)]
  })
  return edited(source, edits)
}
