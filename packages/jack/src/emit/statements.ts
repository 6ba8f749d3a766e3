import type { Block, Compound, Let, Statement, Token } from '../syntax.ts'
import type { StatementVisitor } from '../walk.ts'
import type { ExpressionEmitter } from './expressions.ts'

/** One serves one subroutine, since labels are numbered from 0 in each. */
export class StatementEmitter implements StatementVisitor {
  readonly #emit: ExpressionEmitter
  /** What the labels of each open statement end in. */
  readonly #numbers: number[] = []
  #ifs = 0
  #whiles = 0

  constructor(emit: ExpressionEmitter) {
    this.#emit = emit
  }

  enter(statement: Statement): void {
    const emit = this.#emit
    const keyword = statement.first
    if (statement.kind === 'let') {
      this.#let(statement)
    } else if (statement.kind === 'do') {
      if (statement.call) emit.call(statement.call)
      emit.pop('temp', 0, keyword)
    } else if (statement.kind === 'return') {
      if (statement.value) emit.expression(statement.value)
      else emit.push('constant', 0, keyword)
      emit.plain('return', keyword)
    } else if (statement.kind === 'while') {
      this.#while(statement)
    } else {
      this.#if(statement)
    }
  }

  turnToElse({ body, elseKeyword }: Compound): void {
    const number = this.#numbers.at(-1)
    this.#emit.flow('goto', `IF_END${number}`, (body as Block).last)
    this.#emit.flow('label', `IF_FALSE${number}`, elseKeyword as Token)
  }

  leave({ kind, elseBody, last }: Compound): void {
    const emit = this.#emit
    const number = this.#numbers.pop()
    if (kind === 'while') {
      emit.flow('goto', `WHILE_EXP${number}`, last)
      emit.flow('label', `WHILE_END${number}`, last)
    } else {
      emit.flow('label', `${elseBody ? 'IF_END' : 'IF_FALSE'}${number}`, last)
    }
  }

  #let({ first: keyword, target, value }: Let): void {
    const emit = this.#emit
    if (target?.kind === 'element') {
      emit.address(target)
      emit.expression(value)
      emit.pop('temp', 0, keyword)
      emit.pop('pointer', 1, keyword)
      emit.push('temp', 0, keyword)
      emit.pop('that', 0, keyword)
    } else if (target) {
      emit.expression(value)
      emit.variable('pop', target.first, keyword)
    }
  }

  #if({ first: keyword, condition }: Compound): void {
    const emit = this.#emit
    const number = this.#ifs++
    this.#numbers.push(number)
    emit.expression(condition)
    emit.flow('if-goto', `IF_TRUE${number}`, keyword)
    emit.flow('goto', `IF_FALSE${number}`, keyword)
    emit.flow('label', `IF_TRUE${number}`, keyword)
  }

  #while({ first: keyword, condition }: Compound): void {
    const emit = this.#emit
    const number = this.#whiles++
    this.#numbers.push(number)
    emit.flow('label', `WHILE_EXP${number}`, keyword)
    emit.expression(condition)
    emit.plain('not', keyword)
    emit.flow('if-goto', `WHILE_END${number}`, keyword)
  }
}
