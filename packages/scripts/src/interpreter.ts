import { CompileError, checkReadable } from '@nandpack/core'
import { formatCell, formatHeading, formatRow } from './columns.ts'
import { Comparison } from './comparison.ts'
import { baseName, type Folder } from './folder.ts'
import { MAX_SCRIPT_COMMANDS, MAX_SCRIPT_OUTPUT } from './limits.ts'
import { badComparison, overLimit, readOnly, unknownVariable } from './problems.ts'
import { ScriptError } from './script-error.ts'
import type { Column, Condition, Statement } from './syntax.ts'
import type { ScriptVariable, Target } from './target.ts'
import type { Mismatch } from './types.ts'
import { parseNumber } from './values.ts'

const headingOf = (columns: Column[]): string => formatRow(columns.map(formatHeading))

/** Executes a script's statements until they end, or until a mismatch, a fault or a `!`. */
export class Interpreter {
  output = ''
  outputFile: string | undefined
  readonly echoes: string[] = []
  steps = 0
  /** Rows of values that were compared; headings do not count. */
  compared = 0
  mismatch: Mismatch | undefined
  current: Statement | undefined
  columns: Column[] = []
  readonly #target: Target
  readonly #folder: Folder
  readonly #maxSteps: number
  readonly #variables = new Map<string, ScriptVariable>()
  #comparison: Comparison | undefined
  #commands = 0
  #written = 0
  #lines = 0

  constructor(target: Target, folder: Folder, maxSteps: number) {
    this.#target = target
    this.#folder = folder
    this.#maxSteps = maxSteps
  }

  run(statements: Statement[]): void {
    this.#block(statements)
    if (!this.#target.fault) this.mismatch ??= this.#comparison?.leftOver()
  }

  /** What `output` would write now. */
  row(): string {
    return formatRow(
      this.columns.map((column) => formatCell(column, this.#variable(column.variable).get())),
    )
  }

  /** Like the methods below, returns whether the script goes on. */
  #block(statements: Statement[]): boolean {
    // An empty block counts too, or repeating one would never reach the limit.
    this.#commands += statements.length || 1
    if (this.#commands > MAX_SCRIPT_COMMANDS) {
      throw new ScriptError(overLimit(MAX_SCRIPT_COMMANDS, 'commands'))
    }
    for (const statement of statements) {
      this.current = statement
      if (!this.#execute(statement)) return false
    }
    return true
  }

  #execute(statement: Statement): boolean {
    const { hardware } = this.#target
    switch (statement.op) {
      case 'step':
        this.#count(statement.count)
        this.#target.step(statement.count, statement.line)
        return !this.#target.fault
      case 'set': {
        const variable = this.#variable(statement.variable)
        if (!variable.set) throw new ScriptError(readOnly(statement.variable))
        variable.set(statement.value)
        return true
      }
      case 'repeat':
        for (let pass = 0; pass < statement.count; pass++) {
          if (!this.#block(statement.body)) return false
        }
        return true
      case 'while':
        return (
          hardware?.loop(statement.condition, (onPass) => this.#while(statement, onPass)) ??
          this.#while(statement)
        )
      case 'eval':
      case 'tick':
      case 'tock':
        if (statement.op === 'tock') this.#count(1)
        hardware?.act(statement.op, statement.line)
        return true
      case 'fill':
        hardware?.fill(statement.part, statement.file)
        return true
      case 'output-list':
        this.columns = this.#sized(statement.columns)
        return this.#write(headingOf(this.columns))
      case 'output':
        hardware?.noteRow(this.#lines + 1, statement.line)
        if (this.#comparison) this.compared++
        return this.#write(this.row())
      case 'compare-to':
        return this.#compareTo(statement.file)
      case 'load':
        this.#target.load(statement.file)
        return true
      case 'resetRam':
        this.#target.resetRam()
        return true
      case 'output-file':
        this.outputFile = /[^.]/.test(baseName(statement.file))
          ? baseName(statement.file)
          : undefined
        return true
      case 'echo':
        this.#spend(statement.text)
        this.echoes.push(statement.text)
        return true
      case 'stop':
        return false
    }
  }

  #count(steps: number): void {
    if (this.steps + steps > this.#maxSteps) {
      throw new ScriptError(overLimit(this.#maxSteps, this.#target.unit))
    }
    this.steps += steps
  }

  /**
   * A pin's column with no format has one digit in the Java simulator, and all the pin's bits in the
   * web IDE. The comparison file's heading shows which is meant.
   */
  #sized(columns: Column[]): Column[] {
    const whole = columns.map((column) => {
      const { width } = this.#variable(column.variable)
      return column.isBare && width ? { ...column, width } : column
    })
    return this.#comparison?.isNext(headingOf(columns)) ? columns : whole
  }

  #while(statement: Statement & { op: 'while' }, onPass?: () => void): boolean {
    const { condition, body } = statement
    const holds = this.#test(condition)
    const cells = [condition.left, condition.right].filter(
      (side) => parseNumber(side) === undefined,
    )
    // Waiting a step at a time for a cell to change is one run with a watchpoint.
    let waits = body.length === 1 && body[0].op === 'step' && body[0].count === 1
    while (holds()) {
      if (!this.#block(body)) return false
      this.current = statement
      onPass?.()
      if (!waits || !holds()) continue
      const taken = this.#target.stepUntilWritten?.(cells, this.#maxSteps - this.steps)
      waits = taken !== undefined
      this.steps += taken ?? 0
      if (this.#target.fault) return false
    }
    return true
  }

  #compareTo(name: string): boolean {
    this.mismatch = this.#comparison?.leftOver()
    const source = this.#folder.read(name)
    const unreadable = checkReadable(source)
    if (unreadable) throw new CompileError([unreadable])
    this.#comparison = new Comparison(source)
    return !this.mismatch
  }

  #write(line: string): boolean {
    this.#spend(line)
    this.output += `${line}\n`
    this.#lines++
    this.mismatch = this.#comparison?.compare(line, this.columns)
    return !this.mismatch
  }

  #spend(text: string): void {
    this.#written += text.length + 1
    if (this.#written > MAX_SCRIPT_OUTPUT) {
      throw new ScriptError(overLimit(MAX_SCRIPT_OUTPUT, 'characters of output'))
    }
  }

  #variable(name: string): ScriptVariable {
    let variable = this.#variables.get(name)
    if (!variable) {
      variable = this.#target.variable(name)
      if (!variable) throw new ScriptError(unknownVariable(name, this.#target.variableNames))
      this.#variables.set(name, variable)
    }
    return variable
  }

  #test({ left, operator, right }: Condition): () => boolean {
    const [first, second] = [left, right].map((text): ScriptVariable => {
      const literal = parseNumber(text) ?? text
      return this.#target.variable(text) ?? { get: () => literal }
    })
    return () => {
      const x = first.get()
      const y = second.get()
      if (typeof x === typeof y && operator === '=') return x === y
      if (typeof x === typeof y && operator === '<>') return x !== y
      if (typeof x === 'string' || typeof y === 'string') {
        throw new ScriptError(badComparison(left, right))
      }
      if (operator === '<') return x < y
      if (operator === '>') return x > y
      return operator === '<=' ? x <= y : x >= y
    }
  }
}
