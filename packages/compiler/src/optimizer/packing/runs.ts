import { same } from '../../ir/inspect.ts'
import { type Block, definedBy, type Procedure, type Statement } from '../../ir/procedure.ts'
import { forEachUse } from '../../ir/variables.ts'
import { CALL_WORDS, chainedWords, isChainable, stepWords } from '../cost-model.ts'
import type { Sharing } from '../sharing.ts'
import { canBePacked, type Shaped, shapeOf } from './shape.ts'

/** The decoder's variable for the one variable that a run may assign. */
export const RESULT = 0
const MOST_INPUTS = 4

/** Consecutive statements that one call of a decoder could replace. */
export interface Run {
  procedure: Procedure
  block: Block
  items: Shaped[]
  /** The caller's variable for each of the decoder's. */
  variables: (number | undefined)[]
  /** Which of the decoder's variables it reads before it assigns them. */
  inputs: Set<number>
}

export function findRuns(
  procedure: Procedure,
  sharing: Sharing,
  isWanted: (shaped: Shaped) => boolean,
): Run[] {
  const runs: Run[] = []
  for (const block of procedure.blocks) {
    const begin = (): Run => ({
      procedure,
      block,
      items: [],
      variables: [undefined],
      inputs: new Set(),
    })
    let run = begin()
    for (const statement of block.statements) {
      const isPackable = sharing.mayPack(statement.source) && canBePacked(statement)
      if (isPackable && extend(run, statement, isWanted)) continue
      if (run.items.length === 0) continue
      runs.push(run)
      run = begin()
      if (isPackable) extend(run, statement, isWanted)
    }
    if (run.items.length > 0) runs.push(run)
  }
  return runs
}

function extend(run: Run, statement: Statement, isWanted: (shaped: Shaped) => boolean): boolean {
  const variables = [...run.variables]
  const defined = definedBy(statement)
  if (defined >= 0 && variables[RESULT] !== defined) {
    if (variables[RESULT] !== undefined || variables.includes(defined)) return false
    variables[RESULT] = defined
  }
  const renumber = (variable: number): number =>
    variables.includes(variable) ? variables.indexOf(variable) : variables.push(variable) - 1
  const shaped = shapeOf(statement, renumber)
  if (variables.length > 1 + MOST_INPUTS || !isWanted(shaped)) return false
  const isResultSet = run.variables[RESULT] !== undefined
  forEachUse(shaped.template, (read) => {
    if (read !== RESULT || !isResultSet) run.inputs.add(read)
  })
  run.variables = variables
  run.items.push(shaped)
  return true
}

/** About what a statement takes unpacked, where cells and D still hold what the last one left. */
export function plainWords({ statement, key }: Shaped, last: Shaped | undefined): number {
  if (last?.key !== key) return stepWords(statement)
  if (statement.kind === 'call') {
    const earlier = (last.statement as typeof statement).args
    const changed = statement.args.filter((argument, index) => !same(argument, earlier[index]))
    return stepWords({ ...statement, args: changed })
  }
  return isChainable(statement) ? chainedWords(statement.value) : stepWords(statement)
}

/** The call, its arguments and result, the count, and half an entry left unused. */
export const runOverhead = ({ inputs, variables }: Run): number =>
  CALL_WORDS + 3 * inputs.size + (variables[RESULT] === undefined ? 0 : 2) + 4
