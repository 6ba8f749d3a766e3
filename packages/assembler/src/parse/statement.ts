import { MAX_LITERAL, type Problem, quote } from '@nandpack/core'
import { MAX_EXPRESSION_LENGTH, MAX_NAME_LENGTH } from '../limits.ts'
import * as problems from '../problems.ts'
import { destinationBits, parseCInstruction, type Word } from './c-instruction.ts'
import { type Expression, isName, parseExpressions } from './expression.ts'
import { type Mistake, mistake } from './mistake.ts'

/** A word whose value waits for the second pass: `@name`, `@(expression)` or `.word expression`. */
export type Reference =
  | { kind: 'symbol'; name: string; column: number }
  | { kind: 'expression' | 'raw'; expression: Expression; column: number }

export interface Definition {
  kind: 'definition'
  name: string
  expression: Expression
  column: number
  /** `m=1` defines `m` where something uses it, and is otherwise a mistyped instruction. */
  ifUnused?: Problem
}

export interface Call {
  kind: 'call'
  name: string
  operands: Expression[]
  column: number
}

/** One line. It does not know which, so that equal lines can share it. */
export type Statement =
  | Word
  | Reference
  | Definition
  | Call
  | Mistake
  | { kind: 'blank' | 'endm'; column: number }
  | { kind: 'label'; name: string; column: number; warning?: Problem }
  | { kind: 'macro'; name: string; parameters: string[]; column: number }
  /** The Java assembler's `D=M[5]`. */
  | { kind: 'indexed'; address: Statement; instruction: Statement; column: number }

/** The Java assembler's alphabet, which is wider than the book's. */
const SYMBOL = /^[\p{L}\w.$:+!&|-]+$/u
export const DECIMAL = /^[+-]?\d+$/

/** As in the Java assembler, digits that do not fit 16 bits are a symbol. A label may have them. */
const isNumber = (text: string): boolean => DECIMAL.test(text) && Number(text) <= MAX_LITERAL

/** Outside expressions blanks mean nothing, even inside a word, as in the official assembler. */
const withoutBlanks = (text: string): string => text.replace(/\s+/g, '')

export function parseStatement(line: string): Statement {
  const statement = parseLine(line)
  if (statement.kind === 'mistake') return findSecondInstruction(line) ?? statement
  const isTooLong = 'name' in statement && statement.name.length > MAX_NAME_LENGTH
  return isTooLong ? mistake(problems.nameTooLong(), statement.column) : statement
}

/** A gap, and then what can only be the start of an instruction or a label. */
const NEXT_INSTRUCTION = /(?<=[^\s;,])[;,]?\s+(?=@|\(\S+\)|[ADM]{1,3}\s*=|[01ADM]\s*;)/

function findSecondInstruction(line: string): Mistake | undefined {
  const gap = NEXT_INSTRUCTION.exec(line.split('//', 1)[0])
  if (!gap) return undefined
  const first = line.slice(0, gap.index)
  const { kind } = parseLine(first)
  if (kind !== 'word' && kind !== 'symbol') return undefined
  return mistake(problems.twoInstructions(first.trim()), gap.index + gap[0].length + 1)
}

function parseLine(line: string): Statement {
  const comment = line.indexOf('//')
  const text = (comment < 0 ? line : line.slice(0, comment)).trimEnd()
  const column = text.length - text.trimStart().length + 1
  const code = withoutBlanks(text)
  if (code === '') return { kind: 'blank', column }
  if (code.startsWith('@(')) return parseValue('expression', text, column, column)
  if (code[0] === '@') return parseAddress(code.slice(1), column)
  if (code[0] === '(') return parseLabel(code, column)

  const equals = text.indexOf('=')
  if (equals >= 0) {
    const name = text.slice(0, equals).trim()
    if (isName(name) && destinationBits(name) < 0 && !/[;[]/.test(code)) {
      return parseDefinition(name, text, column)
    }
  } else if (code[0] === '.') {
    return parseDirective(text, column)
  } else if (code.includes('(') && isName(text.slice(0, text.indexOf('(')).trim())) {
    return parseCall(text, column)
  }
  const indexed = /^([^[\]]+)\[([^[\]]+)\]([^[\]]*)$/.exec(code)
  if (!indexed) return parseCInstruction(code, column)
  const instruction = parseCInstruction(indexed[1] + indexed[3], column)
  if (instruction.kind === 'mistake') return instruction
  return { kind: 'indexed', address: parseAddress(indexed[2], column), instruction, column }
}

/** The numbers, names and operators in a statement's expressions. */
export function termCount(statement: Statement): number {
  if (statement.kind !== 'call') return 'expression' in statement ? statement.expression.length : 0
  return statement.operands.reduce((count, operand) => count + operand.length, 0)
}

function parseAddress(operand: string, column: number): Statement {
  if (isNumber(operand)) {
    if (Number(operand) >= 0) return { kind: 'word', word: Math.abs(Number(operand)), column }
    return mistake(problems.literalOutOfRange(operand), column)
  }
  if (operand.length > MAX_NAME_LENGTH) return mistake(problems.nameTooLong(), column)
  if (SYMBOL.test(operand)) return { kind: 'symbol', name: operand, column }
  const remedy = /[*/%^~<>]/.test(operand) ? `Write ${quote(`@(${operand})`)}.` : undefined
  return mistake(problems.badSymbol(operand, remedy), column)
}

function parseLabel(code: string, column: number): Statement {
  const close = code.indexOf(')')
  if (close < 0) return mistake(problems.syntax('This label has no `)`'), column)
  if (close < code.length - 1) {
    return mistake(problems.syntax('A label must be alone on its line'), column)
  }
  const name = code.slice(1, close)
  if (isNumber(name)) return { kind: 'label', name, column, warning: problems.numberAsLabel(name) }
  if (!SYMBOL.test(name)) return mistake(problems.badSymbol(name), column)
  return { kind: 'label', name, column }
}

function parseValue(
  kind: 'expression' | 'raw',
  text: string,
  start: number,
  column: number,
): (Reference & { expression: Expression }) | Mistake {
  const list = parseExpressions(text, start, text.length)
  if (!Array.isArray(list)) return list
  if (list.length === 1) return { kind, expression: list[0], column }
  return mistake(problems.syntax('Expected one value'), start + 1)
}

function parseDefinition(name: string, text: string, column: number): Statement {
  const value = parseValue('raw', text, text.indexOf('=') + 1, column)
  const code = withoutBlanks(text)
  const computes = parseCInstruction(code.slice(name.length + 1).toUpperCase(), 0).kind === 'word'
  const slip = computes ? (parseCInstruction(code, column) as Mistake) : undefined
  if (value.kind === 'mistake') return slip ?? value
  const definition: Definition = { kind: 'definition', name, expression: value.expression, column }
  if (!slip || !/^([ADM]{1,3}|null)$/i.test(name)) return definition
  const isSpaced = text.trim() !== code
  return { ...definition, ifUnused: isSpaced ? problems.unusedDefinition(name) : slip.problem }
}

function parseDirective(text: string, column: number): Statement {
  const directive = /\.\w*/.exec(text)?.[0] ?? ''
  const start = column - 1 + directive.length
  const rest = text.slice(start)
  if (directive === '.word') return parseValue('raw', text, start, column)
  if (directive === '.endm' && rest === '') return { kind: 'endm', column }
  if (directive !== '.macro') {
    const remedy = 'The directives are `.word VALUE`, `.macro NAME(a, b)` and `.endm`.'
    return mistake(problems.badInstruction(text.trim(), 'a directive', remedy), column)
  }
  if (rest.length > MAX_EXPRESSION_LENGTH) return mistake(problems.expressionTooLong(), column)
  const [, head = '', list = ''] = /^([^(]*)\((.*)\)$/.exec(rest) ?? []
  const name = head.trim()
  const parameters = list.trim() ? list.split(',').map((parameter) => parameter.trim()) : []
  if (name[0] === '.' || ![name, ...parameters].every(isName)) {
    return mistake(problems.syntax('Expected `.macro NAME(a, b)`, alone on its line'), column)
  }
  if (new Set(parameters).size < parameters.length) {
    return mistake(problems.syntax('Two parameters have the same name'), column)
  }
  return { kind: 'macro', name, parameters, column }
}

function parseCall(text: string, column: number): Statement {
  if (!text.endsWith(')')) {
    return mistake(problems.syntax('Expected `)` at the end of the line'), text.length + 1)
  }
  const open = text.indexOf('(')
  const operands = parseExpressions(text, open + 1, text.length - 1)
  if (!Array.isArray(operands)) return operands
  return { kind: 'call', name: text.slice(0, open).trim(), operands, column }
}
