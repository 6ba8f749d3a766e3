/**
 * Jack has no constants, so programs keep them in statics and fields. Where a factor or a divisor
 * is only ever seen to have one value, this tests for that value and so makes it a constant.
 *
 *     t = multiply(y, width)      →      if (width == 32) t = multiply(y, 32) else t = multiply(y, width)
 */
import { compare } from '../../ir/build.ts'
import { isConstant } from '../../ir/inspect.ts'
import { constant } from '../../ir/node.ts'
import {
  assign,
  type Block,
  type Call,
  exitBy,
  jumpTo,
  newVariable,
  type Procedure,
} from '../../ir/procedure.ts'
import { EQ } from '../../ir/relation.ts'
import type { Origins } from '../analysis/origins.ts'
import type { Budget } from '../budget.ts'

const ADDED_WORDS = 22
const SAVED_CYCLES = 60

/** Gives the procedures that it changed. */
export function guardOperands(budget: Budget, origins: Origins): Procedure[] {
  const changed: Procedure[] = []
  for (const [call, { caller, frequency }] of budget.hottestSites()) {
    const { intrinsic } = call.callee
    const positions = intrinsic === 'multiply' ? [1, 0] : intrinsic === 'divide' ? [1] : []
    if (positions.some((position) => isConstant(call.args[position]))) continue
    const position = positions.find((one) => origins.guess(call, one) !== undefined)
    if (position === undefined || !budget.spend(caller, ADDED_WORDS, frequency * SAVED_CYCLES))
      continue
    guard(caller, call, position, origins.guess(call, position) as number)
    changed.push(caller)
  }
  return changed
}

function guard(procedure: Procedure, call: Call, position: number, guess: number): void {
  const { source } = call
  const block = procedure.blocks.find(({ statements }) => statements.includes(call)) as Block
  const [, ...later] = block.statements.splice(block.statements.indexOf(call))
  const rest: Block = { statements: later, exit: block.exit }
  call.args = call.args.map((argument) => {
    const operand = newVariable(procedure)
    block.statements.push(assign(operand, argument, source))
    return operand
  })
  const guessed: Call = { ...call, args: call.args.with(position, constant(guess)) }
  const sides = [guessed, call].map((one) => ({ statements: [one], exit: jumpTo(rest, source) }))
  block.exit = exitBy('branch', source, compare(EQ, call.args[position], constant(guess)), sides)
  block.exit.isExpected = true
  procedure.blocks.push(...sides, rest)
}
