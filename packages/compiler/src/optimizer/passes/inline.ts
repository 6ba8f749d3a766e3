/**
 * Replaces calls by the callee's code, where its constant arguments can then fold.
 *
 *     peek(a) { return [a] }  x = peek(24576)      →      a = 24576; x = [a]
 */
import { type InlinedCall, NONE } from '@nandpack/core'
import type { Source } from '../../codegen/code.ts'
import { copyBlocks } from '../../ir/copy.ts'
import { isVolatile } from '../../ir/inspect.ts'
import { variable } from '../../ir/node.ts'
import {
  assign,
  type Block,
  type Call,
  copyOf,
  jumpTo,
  newVariable,
  type Procedure,
  type Step,
} from '../../ir/procedure.ts'
import { renameVariables } from '../../ir/variables.ts'

export function inline(caller: Procedure, chosen: Set<Call>, inlinedCalls: InlinedCall[]): boolean {
  const originals = [...caller.blocks]
  for (const original of originals) {
    const { statements, exit } = original
    let block = original
    block.statements = []
    for (const statement of statements) {
      if (statement.kind === 'call' && chosen.has(statement)) {
        const rest: Block = { statements: [], exit }
        expand(caller, block, statement, rest, inlinedCalls)
        caller.blocks.push(rest)
        block = rest
      } else {
        block.statements.push(statement)
      }
    }
  }
  return caller.blocks.length > originals.length
}

function expand(
  caller: Procedure,
  before: Block,
  call: Call,
  rest: Block,
  inlinedCalls: InlinedCall[],
): void {
  const { callee, args, target, source } = call
  const base = caller.variableCount
  caller.variableCount += callee.variableCount
  const relocate = sourceRelocator(call, inlinedCalls)
  const copy = <Kind extends Step>(step: Kind): Kind => {
    const copied = copyOf(step)
    renameVariables(copied, (old) => base + old)
    copied.source = relocate(step.source)
    return copied
  }
  const copies = copyBlocks(callee.blocks, copy)
  for (const block of copies.values()) {
    const { exit } = block
    if (exit.kind === 'return') {
      if (exit.value && (target || isVolatile(exit.value))) {
        block.statements.push(assign(target ?? newVariable(caller), exit.value, exit.source))
      }
      block.exit = jumpTo(rest, source)
    }
    caller.blocks.push(block)
  }
  callee.parameters.forEach((parameter, index) => {
    before.statements.push(assign(variable(base + parameter.variable), args[index], source))
  })
  before.exit = jumpTo(copies.get(callee.blocks[0]) as Block, source)
}

/** Gives the callee's sources a record of this call, so that a call stack can still show it. */
function sourceRelocator(call: Call, inlinedCalls: InlinedCall[]): (source: Source) => Source {
  const { file, line, inlinedCall: parent } = call.source
  const own = inlinedCalls.push({ callee: call.callee.name, file, line, parent }) - 1
  const copies = new Map([[NONE, own]])
  const copyOfRecord = (index: number): number => {
    if (!copies.has(index)) {
      const record = { ...inlinedCalls[index], parent: copyOfRecord(inlinedCalls[index].parent) }
      copies.set(index, inlinedCalls.push(record) - 1)
    }
    return copies.get(index) as number
  }
  return (source) => ({ ...source, inlinedCall: copyOfRecord(source.inlinedCall) })
}
