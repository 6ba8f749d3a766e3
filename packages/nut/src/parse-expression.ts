import type { Problem, Reporter } from '@nandpack/core'
import { characterCodes, isName, isNumber, isQualified, numberOf } from './atoms.ts'
import { MAX_STRING_WORDS } from './limits.ts'
import * as problems from './problems.ts'
import { describe, type Item, type List } from './read.ts'
import { type Expression, OPERATORS, type Operator, type Variable } from './syntax.ts'

/** What a name in an expression stands for: a variable, or the value of a constant. */
export type Meaning = Variable | number

/** What the whole file defines. */
export interface FileScope {
  values: Map<string, Meaning>
  /** Each function's number of parameters. */
  functions: Map<string, number>
  strings: number[]
}

/** Each form as it is written, which also gives its number of parts. */
const USAGES = new Map(
  [
    'if TEST THEN [ELSE]',
    'while TEST BODY',
    'set NAME VALUE',
    'new SIZE',
    'vec VECTOR INDEX',
    'setv VECTOR INDEX VALUE',
    'sys SERVICE VALUE',
    ...OPERATORS.map((operator) => `${operator} LEFT RIGHT`),
  ].map((usage) => [usage.split(' ')[0], usage]),
)

const TOP_LEVEL_FORMS = ['def', 'let', 'enum']
export const KEYWORDS = [...TOP_LEVEL_FORMS, 'do', ...USAGES.keys()]

/** Parses one function's body. After a mistake it goes on with the number 0. */
export class ExpressionParser {
  readonly #file: FileScope
  readonly #variables: Map<string, Meaning>
  readonly #reporter: Reporter

  constructor(file: FileScope, variables: Map<string, Meaning>, reporter: Reporter) {
    this.#file = file
    this.#variables = variables
    this.#reporter = reporter
  }

  parse(item: Item): Expression {
    const { line, column } = item
    if (item.kind === 'list') return this.#list(item)
    if (item.kind === 'string') return this.#string(item)
    const meaning = isNumber(item) ? numberOf(item, this.#reporter) : (this.#lookUp(item) ?? 0)
    return typeof meaning === 'number'
      ? { form: 'number', value: meaning, line, column }
      : { form: 'get', variable: meaning, line, column }
  }

  #lookUp(item: Item): Meaning | undefined {
    const name = describe(item)
    const meaning = this.#variables.get(name) ?? this.#file.values.get(name)
    if (meaning !== undefined) return meaning
    const known = (): string[] => [...this.#variables.keys(), ...this.#file.values.keys()]
    if (isName(name)) this.#fail(() => problems.undefinedVariable(name, known()), item)
    else this.#fail(problems.expected('a name or a decimal number', name), item)
    return undefined
  }

  #string(item: Item & { text: string }): Expression {
    const { strings } = this.#file
    const offset = strings.length
    const hasRoom = item.text.length < 2 * (MAX_STRING_WORDS - offset)
    const codes = hasRoom ? characterCodes(item, this.#reporter) : []
    if (!hasRoom || offset + codes.length >= MAX_STRING_WORDS) {
      strings.length = MAX_STRING_WORDS
      return this.#fail(problems.stringsTooLong(), item)
    }
    strings.push(...codes, 0)
    return { form: 'string', offset, line: item.line, column: item.column }
  }

  #list(list: List): Expression {
    const { line, column } = list
    const [head, ...parts] = list.items
    if (head?.kind !== 'atom') {
      return this.#fail(problems.expected('a form or a call', describe(list)), list)
    }
    const name = head.text
    if (TOP_LEVEL_FORMS.includes(name)) return this.#fail(problems.notAtTopLevel(name), list)
    const usage = USAGES.get(name)
    if (usage) {
      const most = usage.split(' ').length - 1
      const least = usage.includes('[') ? most - 1 : most
      if (parts.length >= least && parts.length <= most) return this.#form(name, parts, list)
      return this.#fail(problems.badForm(`(${usage})`, parts.length > most), parts[most] ?? list)
    }
    const operands = parts.map((part) => this.parse(part))
    if (name === 'do') return { form: 'do', steps: operands, line, column }
    const parameters = this.#file.functions.get(name)
    if (parameters === undefined && !isQualified(name)) {
      const known = (): string[] => [...this.#file.functions.keys(), ...KEYWORDS.filter(isName)]
      if (!isName(name)) return this.#fail(problems.expected('a form or a function', name), head)
      return this.#fail(() => problems.undefinedFunction(name, known()), head)
    }
    if (parameters !== undefined && parameters !== operands.length) {
      return this.#fail(problems.argumentCount(name, parameters, operands.length), list)
    }
    return { form: 'call', name, operands, line, column }
  }

  #form(name: string, parts: Item[], { line, column }: List): Expression {
    const at = { line, column }
    const part = (index: number): Expression => this.parse(parts[index])
    switch (name) {
      case 'if':
        return {
          form: 'if',
          test: part(0),
          whenTrue: part(1),
          whenFalse: parts[2] && part(2),
          ...at,
        }
      case 'while':
        return { form: 'while', test: part(0), body: part(1), ...at }
      case 'set': {
        const isNamed = isName(describe(parts[0]))
        if (!isNamed) return this.#fail(problems.expected('a name', describe(parts[0])), parts[0])
        const variable = this.#lookUp(parts[0])
        const value = part(1)
        if (typeof variable === 'object') return { form: 'set', variable, value, ...at }
        if (variable === undefined) return value
        return this.#fail(problems.setsConstant(describe(parts[0])), parts[0])
      }
      case 'new':
        return { form: 'new', size: part(0), ...at }
      case 'vec':
        return { form: 'vec', vector: part(0), index: part(1), ...at }
      case 'setv':
        return { form: 'setv', vector: part(0), index: part(1), value: part(2), ...at }
      case 'sys': {
        const service = part(0)
        if (service.form === 'number' && (service.value === 1 || service.value === 2)) {
          return {
            form: 'print',
            as: service.value === 1 ? 'number' : 'character',
            value: part(1),
            ...at,
          }
        }
        const services = '1 to print a number or 2 to print a character'
        return this.#fail(problems.expected(services, describe(parts[0])), parts[0])
      }
      default:
        return { form: 'operate', operator: name as Operator, left: part(0), right: part(1), ...at }
    }
  }

  #fail(problem: Problem | (() => Problem), item: Item): Expression {
    this.#reporter.report(problem, item)
    return { form: 'number', value: 0, line: item.line, column: item.column }
  }
}
