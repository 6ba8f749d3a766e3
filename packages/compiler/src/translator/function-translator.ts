import { type Access, NONE, packAccess, TEMP, THIS } from '@nandpack/core'
import type { Command, CommandRange, Segment } from '@nandpack/vm'
import { branch } from '../codegen/branches.ts'
import { Code } from '../codegen/code.ts'
import { writeDelay } from '../codegen/delay.ts'
import { Emitter } from '../codegen/emitter.ts'
import { type Fragment, OWN_FILE } from '../codegen/fragment.ts'
import { AT_ARG, AT_LCL, AT_R13, AT_SP, AT_THAT, AT_THIS } from '../codegen/registers.ts'
import { DATA, STATIC } from '../codegen/word.ts'
import { binary, plus, unary } from '../ir/build.ts'
import type { Place } from '../ir/expression.ts'
import { cell, constant, load } from '../ir/node.ts'
import { analyzeFlow } from './flow.ts'
import { ERROR_FUNCTION, lagAtCall, type TranslatorMode } from './object.ts'
import { WorkingStack } from './working-stack.ts'

const MOST_UNROLLED_LOCALS = 16

/**
 * One function with the book's frame: arguments, saved pointers and locals on the stack. `none`
 * differs only in bringing RAM up to date after every command.
 */
export class FunctionTranslator {
  readonly #code = new Code()
  readonly #out = new Emitter(this.#code, (depth) => AT_R13 + depth)
  readonly #stack = new WorkingStack(this.#out)
  readonly #labels = new Map<string, number>()
  readonly #commands: Command[]
  readonly #range: CommandRange
  readonly #mode: TranslatorMode
  readonly #scope: string
  #accesses: Map<number, Access> | undefined

  constructor(commands: Command[], range: CommandRange, mode: TranslatorMode, scope: string) {
    this.#commands = commands
    this.#range = range
    this.#mode = mode
    this.#scope = scope
    const kind = range.name === undefined ? 'top-level' : 'function'
    const trap = range.name === ERROR_FUNCTION ? ({ kind: 'sys-error' } as const) : undefined
    this.#code.mark({ starts: { name: scope, kind, locals: range.locals }, trap })
  }

  /** Has the fragment list the instructions of these commands, which are by index. */
  listing(accesses: Map<number, Access>): this {
    this.#accesses = accesses
    this.#out.accesses = new Map()
    return this
  }

  /** `beforeCommand` lets a debugger see what the registers hold. */
  translate(beforeCommand?: (index: number, out: Emitter) => void): Fragment {
    const { start, end, name } = this.#range
    const { depths, overlapsStack } = analyzeFlow(this.#commands, this.#range)
    for (let index = start; index < end; index++) {
      if (depths[index - start] === undefined && this.#mode !== 'none') continue
      beforeCommand?.(index, this.#out)
      this.#attribute(index)
      index += this.#command(this.#commands[index], index)
      if (this.#mode !== 'none' && !overlapsStack) continue
      this.#stack.settle()
      this.#out.forget()
    }
    if (depths[end - start] !== undefined) {
      this.#stack.settle()
      if (name !== undefined) this.#code.haltLoop({ trap: { kind: 'missing-return', name } })
    }
    return this.#code.finish()
  }

  translateAsDelay(): Fragment {
    this.#attribute(this.#range.start)
    this.#clearLocals()
    this.#code.write(AT_ARG, 'A=M', 'D=M')
    writeDelay(this.#code)
    this.#code.write(this.#code.import({ kind: 'return' }), '0;JMP')
    return this.#code.finish()
  }

  #attribute(command: number): void {
    const { line } = this.#commands[command]
    this.#code.source = { file: OWN_FILE, line, command, inlinedCall: NONE }
  }

  /** Gives the number of further commands that it covered. */
  #command(command: Command, index: number): number {
    const stack = this.#stack
    const code = this.#code
    switch (command.op) {
      case 'push':
      case 'pop':
        this.#transfer(command.op, command.segment, command.index, this.#accesses?.get(index))
        break
      case 'neg':
      case 'not': {
        const { op } = command
        stack.apply(1, (operand) => unary(op, operand))
        break
      }
      case 'label':
        stack.settle()
        this.#out.place(this.#label(command.label))
        break
      case 'goto':
        stack.settle()
        this.#out.jump(this.#label(command.label))
        break
      case 'if-goto':
        return this.#branch(command.label, index)
      case 'function':
        this.#clearLocals()
        break
      case 'call': {
        const { name, count } = command
        stack.settle(lagAtCall(this.#mode, count))
        const back = code.label()
        code.write(back, 'D=A', code.import({ kind: 'call', name, count }), '0;JMP')
        code.place(back)
        stack.returned(count)
        break
      }
      case 'return':
        stack.popForReturn()
        if (this.#accesses?.has(index)) code.noteAccess(packAccess({ kind: 'return' }))
        this.#out.jump(code.import({ kind: 'return' }))
        break
      default: {
        const { op } = command
        stack.apply(2, (left, right) => binary(op, left, right))
      }
    }
    return 0
  }

  #transfer(op: 'push' | 'pop', segment: Segment, index: number, access?: Access): void {
    const place = segment === 'constant' ? constant(index) : this.#place(segment, index)
    if (access) this.#out.accesses?.set(place, packAccess(access))
    if (op === 'push') this.#stack.push(place)
    else this.#stack.popTo(place)
  }

  #place(segment: Exclude<Segment, 'constant'>, index: number): Place {
    switch (segment) {
      case 'static':
        return cell(STATIC | index)
      case 'temp':
        return cell(DATA | (TEMP + index))
      case 'pointer':
        return cell(DATA | (THIS + index))
      case 'this':
      case 'that':
        return load(plus(cell(segment === 'this' ? AT_THIS : AT_THAT), index))
      default: {
        // Outside a function, LCL and ARG are whatever a script made them.
        const pointsAnywhere = this.#range.name === undefined
        return load(
          plus(cell(segment === 'local' ? AT_LCL : AT_ARG), index),
          pointsAnywhere ? 'anywhere' : 'frame',
        )
      }
    }
  }

  /** `if-goto A; goto B; label A` is one jump to B on the opposite condition. */
  #branch(label: string, index: number): number {
    const [second, third] = this.#commands.slice(index + 1, Math.min(index + 3, this.#range.end))
    const isOverGoto =
      this.#mode !== 'none' &&
      second?.op === 'goto' &&
      third?.op === 'label' &&
      third.label === label
    const condition = this.#stack.popForJump()
    const next = this.#code.label()
    const [whenTrue, whenFalse] = isOverGoto
      ? [next, this.#label(second.label)]
      : [this.#label(label), next]
    branch(this.#out, condition, { whenTrue, whenFalse, next })
    this.#out.join(next)
    return isOverGoto ? 1 : 0
  }

  #clearLocals(): void {
    const code = this.#code
    const { locals } = this.#range
    if (locals > MOST_UNROLLED_LOCALS) {
      code.write(locals, 'D=A')
      const loop = code.mark()
      code.write(AT_SP, 'AM=M+1', 'A=A-1', 'M=0', loop, 'D=D-1;JGT')
    } else if (locals > 2) {
      code.write(AT_SP, 'A=M', 'M=0')
      for (let local = 1; local < locals; local++) code.write('A=A+1', 'M=0')
      code.write('D=A+1', AT_SP, 'M=D')
    } else if (locals > 0) {
      code.write(AT_SP, ...(locals === 2 ? ['M=M+1'] : []), 'AM=M+1')
      for (let local = 0; local < locals; local++) code.write('A=A-1', 'M=0')
    }
  }

  #label(name: string): number {
    let label = this.#labels.get(name)
    if (label === undefined) {
      label = this.#code.label({ name: `${this.#scope}$${name}` })
      this.#labels.set(name, label)
    }
    return label
  }
}
