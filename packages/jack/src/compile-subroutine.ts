import type { FunctionNames } from '@nandpack/vm'
import { compileBody } from './compile-statements.ts'
import type { ClassContext, SubroutineContext } from './context.ts'
import { declareName, declareVariables, parseType } from './declarations.ts'
import { constructorType } from './problems.ts'
import { Declarations, Scope } from './scope.ts'
import { BODY_STARTS, STATEMENT_BOUNDARIES } from './token-sets.ts'

export function compileSubroutine(
  owner: ClassContext,
  functions: Map<string, FunctionNames>,
): void {
  const { cursor, emit, reporter, className, fields, statics } = owner
  const kind = cursor.advance().kind as SubroutineContext['kind']
  const typeToken = cursor.token
  const returnType = cursor.accept('void') ? 'void' : parseType(cursor)
  const name = cursor.expect('name', `the ${kind}'s name`)
  if (kind === 'constructor' && returnType !== className) {
    reporter.report(constructorType(className), typeToken)
  }

  const parameters = new Declarations('argument')
  const locals = new Declarations('local')
  const own = new Scope(parameters, locals)
  if (kind === 'method') parameters.declared.push({ name: 'this', type: className })
  cursor.attempt(() => declareParameters(owner, parameters, own), BODY_STARTS)
  const brace = cursor.token
  if (!cursor.accept('{')) cursor.complainOfToken('`{`')
  while (cursor.accept('var')) {
    if (!cursor.attempt(() => declareVariables(owner, locals, own), STATEMENT_BOUNDARIES)) {
      cursor.accept(';')
    }
  }

  const fullName = `${className}.${name.text}`
  emit.named('function', fullName, locals.declared.length, name)
  const entry = emit.commands.length
  if (kind === 'method') {
    emit.push('argument', 0, name)
  } else if (kind === 'constructor') {
    emit.push('constant', fields.declared.length, name)
    emit.named('call', 'Memory.alloc', 1, name)
  }
  if (kind !== 'function') emit.pop('pointer', 0, name)
  functions.set(fullName, {
    kind,
    returnType,
    arguments: parameters.declared,
    locals: locals.declared,
    ...(kind !== 'function' && { prologue: emit.commands.length - entry }),
  })

  const scope = new Scope(parameters, locals, ...(kind === 'function' ? [] : [fields]), statics)
  compileBody({ ...owner, kind, returnType, locals, scope, undeclared: new Set() }, brace)
}

function declareParameters(context: ClassContext, parameters: Declarations, rivals: Scope): void {
  const { cursor } = context
  cursor.expect('(')
  if (cursor.accept(')')) return
  do declareName(context, parseType(cursor), parameters, rivals)
  while (cursor.accept(','))
  cursor.expect(')', '`,` or `)`')
}
