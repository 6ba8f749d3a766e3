import type { Expression } from '../../ir/expression.ts'
import { mentions, same } from '../../ir/inspect.ts'
import { variable } from '../../ir/node.ts'
import {
  type Block,
  type Procedure,
  type Statement,
  type Step,
  stepsOf,
} from '../../ir/procedure.ts'
import { solveForward } from './solve.ts'

/** For some variables, an expression that has the same value now. */
export type KnownValues = Map<number, Expression>

/** Keeps long blocks linear. */
const MOST_KNOWN = 40

export function forget(known: KnownValues, changed: number): void {
  if (known.size === 0) return
  known.delete(changed)
  const leaf = variable(changed)
  for (const [holder, value] of known) if (mentions(value, leaf)) known.delete(holder)
}

export function learn(known: KnownValues, holder: number, value: Expression): void {
  if (mentions(value, variable(holder))) return
  if (known.size === MOST_KNOWN) known.delete(known.keys().next().value as number)
  known.set(holder, value)
}

/** Shows `visit` each step with what is known before it, on every path, by `effect`. */
export function withKnownValues(
  procedure: Procedure,
  effect: (known: KnownValues, statement: Statement) => void,
  visit: (step: Step, known: KnownValues) => void,
  outlastsLoop: (value: Expression) => boolean = () => true,
): void {
  const states = solveForward<Expression>(procedure, {
    entry: new Map(),
    transfer(block: Block, before: KnownValues): KnownValues[] {
      const known = new Map(before)
      for (const statement of block.statements) effect(known, statement)
      return block.exit.successors.map(() => known)
    },
    merge(known: KnownValues, arriving: KnownValues, isJumpBack: boolean): KnownValues {
      const agreed = [...known].filter(([holder, value]) => {
        const other = arriving.get(holder)
        return other !== undefined && same(value, other) && (!isJumpBack || outlastsLoop(value))
      })
      return agreed.length === known.size ? known : new Map(agreed)
    },
  })
  for (const block of procedure.blocks) {
    const known = new Map(states.get(block))
    for (const step of stepsOf(block)) {
      // The solution is for the statement as it was.
      const original = { ...step }
      visit(step, known)
      if (original.kind === 'assign' || original.kind === 'call') effect(known, original)
    }
  }
}
