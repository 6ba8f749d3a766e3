/**
 * Writes a string constant's characters straight into the block of a new bundled `String`, which
 * has its end, its limit and then its characters.
 *
 *     s = new(2); s = append(s, 72); s = append(s, 105)
 *       →      s = new(2); [s + 2] = 72; [s + 3] = 105; [s] = s + 4
 */
import { plus } from '../../ir/build.ts'
import type { Expression, Leaf } from '../../ir/expression.ts'
import { isConstant, same } from '../../ir/inspect.ts'
import { load } from '../../ir/node.ts'
import {
  assign,
  type Call,
  newVariable,
  type Procedure,
  type Statement,
} from '../../ir/procedure.ts'
import { stringRoleOf } from '../intrinsics.ts'

const FIELDS = 2

export function fillStrings(procedure: Procedure): void {
  for (const block of procedure.blocks) {
    const { statements } = block
    block.statements = []
    for (let index = 0; index < statements.length; index++) {
      const appends = appendsAfter(statements, index)
      if (appends.length === 0) block.statements.push(statements[index])
      else
        block.statements = block.statements.concat(
          filled(procedure, statements[index] as Call, appends),
        )
      index += appends.length
    }
  }
}

/** The calls that append constants to the string that the statement makes, while it has room. */
function appendsAfter(statements: Statement[], index: number): Call[] {
  const start = statements[index]
  if (start.kind !== 'call' || stringRoleOf(start.callee) !== 'new') return []
  const [capacity] = start.args
  if (!isConstant(capacity)) return []
  const appends: Call[] = []
  let string: Expression | undefined = start.target
  while (string && appends.length < capacity.value) {
    const next = statements[index + 1 + appends.length]
    if (next?.kind !== 'call' || stringRoleOf(next.callee) !== 'append') break
    if (!same(next.args[0], string) || !isConstant(next.args[1]) || setsTemp(next.callee)) break
    appends.push(next)
    string = next.target
  }
  return appends
}

/** True only in a program that can see what the OS leaves in `temp`. */
const setsTemp = ({ blocks }: Procedure): boolean =>
  blocks.some(({ statements }) => statements.some(({ target }) => target?.kind === 'cell'))

function filled(procedure: Procedure, start: Call, appends: Call[]): Statement[] {
  const { source } = start
  const string = newVariable(procedure)
  const results = [start, ...appends].flatMap(({ target }): Leaf[] => (target ? [target] : []))
  return [
    { ...start, target: string },
    ...appends.map(({ args }, index) =>
      assign(load(plus(string, FIELDS + index)), args[1], source),
    ),
    assign(load(string), plus(string, FIELDS + appends.length), source),
    ...results.map((result) => assign(result, string, source)),
  ]
}
