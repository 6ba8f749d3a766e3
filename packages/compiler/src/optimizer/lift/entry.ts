/** The two ways into optimised code. */
import { NO_SOURCE } from '../../codegen/code.ts'
import { AT_ARG, AT_SP, AT_THAT, AT_THIS } from '../../codegen/registers.ts'
import { plus } from '../../ir/build.ts'
import type { Expression } from '../../ir/expression.ts'
import { cell, constant, load, variable } from '../../ir/node.ts'
import {
  assign,
  type Call,
  exitBy,
  jumpTo,
  newProcedure,
  newVariable,
  type Parameter,
  type Procedure,
} from '../../ir/procedure.ts'
import { simplifyFlow } from '../passes/simplify-flow.ts'
import { ENTRY_FRAME, writeOutCall } from './final-loops.ts'

/** Where the book's calling convention has a parameter. */
function bookPlaceOf({ carries }: Parameter): Expression {
  if (typeof carries === 'number') return load(plus(cell(AT_ARG), carries), 'frame')
  return cell(carries === 'this' ? AT_THIS : AT_THAT)
}

/** Takes the book's frame, calls `callee` with what is in it, and returns as the book does. */
export function adapterFor(callee: Procedure): Procedure {
  const adapter = newProcedure(`$enter.${callee.name}`, 'adapter')
  const args = callee.parameters.map(bookPlaceOf)
  const target = newVariable(adapter)
  const call: Call = { kind: 'call', callee, args, target, source: NO_SOURCE }
  adapter.blocks = [{ statements: [call], exit: exitBy('return', NO_SOURCE, target) }]
  adapter.isPinned = true
  return adapter
}

/** Makes a `Sys.init` that is entered once and for good its own bootstrap. */
export function startRomWith(init: Procedure, hasFinalLoop: boolean): void {
  const { source } = init
  const statements = [
    assign(cell(AT_SP), constant(ENTRY_FRAME), source),
    ...(hasFinalLoop ? writeOutCall(source) : []),
    ...init.parameters.map((one) => assign(variable(one.variable), bookPlaceOf(one), source)),
  ]
  init.blocks.unshift({ statements, exit: jumpTo(init.blocks[0], source) })
  init.parameters = []
  init.role = 'entry'
  simplifyFlow(init)
}
