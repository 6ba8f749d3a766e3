import { Reporter, type SourceFile, stemOf } from '@nandpack/core'
import type { FunctionNames, VmModule } from '@nandpack/vm'
import { compileSubroutine } from './compile-subroutine.ts'
import type { ClassContext } from './context.ts'
import { Cursor } from './cursor.ts'
import { declareVariables } from './declarations.ts'
import { Emitter } from './emitter.ts'
import { LimitPassed } from './limit-passed.ts'
import * as problems from './problems.ts'
import { Declarations, Scope } from './scope.ts'
import { MEMBER_STARTS } from './token-sets.ts'

/** One pass from tokens to the commands that the course's compiler gives. There is no syntax tree. */
export function compileJack(source: SourceFile): VmModule {
  const reporter = new Reporter(source)
  const context: ClassContext = {
    cursor: new Cursor(source.text, reporter),
    emit: new Emitter(),
    reporter,
    className: stemOf(source.name),
    statics: new Declarations('static'),
    fields: new Declarations('this'),
  }
  const functions = new Map<string, FunctionNames>()
  try {
    context.cursor.attempt(() => readHeading(context), MEMBER_STARTS)
    compileMembers(context, functions)
  } catch (thrown) {
    if (!(thrown instanceof LimitPassed)) throw thrown
    reporter.report(thrown.problem, thrown.position)
  }
  const { className, statics, fields } = context
  return {
    source,
    commands: context.emit.commands,
    diagnostics: reporter.diagnostics,
    names: { className, statics: statics.declared, fields: fields.declared, functions },
  }
}

function readHeading(context: ClassContext): void {
  const { cursor, reporter } = context
  cursor.expect('class')
  const name = cursor.expect('name', "the class's name")
  if (name.text !== context.className) reporter.report(problems.classNameDiffers(name.text), name)
  context.className = name.text
  cursor.expect('{')
}

function compileMembers(context: ClassContext, functions: Map<string, FunctionNames>): void {
  const { cursor, reporter, statics, fields } = context
  const classScope = new Scope(fields, statics)
  const compileMember = (): void => {
    if (cursor.at('static') || cursor.at('field')) {
      const keyword = cursor.advance()
      if (functions.size > 0) reporter.report(problems.lateDeclaration(keyword.text), keyword)
      declareVariables(context, keyword.kind === 'static' ? statics : fields, classScope)
    } else if (MEMBER_STARTS.has(cursor.token.kind)) {
      compileSubroutine(context, functions)
    } else {
      cursor.abandon('a declaration or `}`')
    }
  }
  while (!cursor.at('}') && !cursor.at('end')) cursor.attempt(compileMember, MEMBER_STARTS)
  if (!cursor.accept('}')) cursor.complainOfToken('`}` to end the class')
  cursor.expectEnd()
}
