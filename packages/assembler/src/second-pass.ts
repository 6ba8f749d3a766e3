import {
  isAInstruction,
  isError,
  jumpOf,
  MAX_DIAGNOSTICS,
  MAX_LITERAL,
  Operand,
  PREDEFINED_SYMBOLS,
  quote,
  type Reporter,
  ROM_SIZE,
  SCREEN,
  STATIC_BASE,
} from '@nandpack/core'
import { Evaluator } from './evaluate.ts'
import type { FirstPass } from './first-pass.ts'
import { DECIMAL } from './parse/statement.ts'
import * as problems from './problems.ts'
import { type Binding, bind, reportAt, type Site, soleName } from './scope.ts'

const OPERANDS = {
  label: Operand.code,
  variable: Operand.data,
  predefined: Operand.data,
  constant: Operand.number,
  argument: Operand.number,
}

/** Gives variables their addresses, and fills in each word that waited for a symbol. */
export class SecondPass {
  readonly variables: Binding[] = []
  /** For each of the first pass's references that is a plain `@name`, what it names. */
  readonly targets: (Binding | undefined)[]
  readonly operands: Uint8Array

  readonly #pass: FirstPass
  readonly #reporter: Reporter
  readonly #evaluator: Evaluator
  #strayJumps = 0

  /** Completes `pass.words`. In a program that does not fit, a label's word may be over 15 bits. */
  constructor(pass: FirstPass, reporter: Reporter) {
    this.#pass = pass
    this.#reporter = reporter
    this.#evaluator = new Evaluator(pass.globals, reporter)
    this.operands = new Uint8Array(pass.words.length)
    // Variables come first, so that an expression can use one ahead of its first `@name`.
    this.targets = pass.references.map((site) => {
      const { reference } = site
      return reference.kind === 'symbol'
        ? this.#target(reference.name, site, reference.column)
        : undefined
    })
    for (const { binding, ifUnused } of pass.constants) {
      if (!ifUnused || !isError(ifUnused)) this.#evaluator.valueOf(binding)
    }
    this.#fillIn()
    for (const { binding, ifUnused } of pass.constants) {
      if (!ifUnused || binding.isUsed || Number.isNaN(binding.value)) continue
      reportAt(reporter, ifUnused, binding, binding.column)
    }
  }

  #target(name: string, site: Site, column: number): Binding {
    let binding = this.#evaluator.lookUp(name, site)
    // A name passed as an argument is that name, so a macro can be given a new variable.
    const passed = binding?.kind === 'argument' ? soleName(binding.expression) : undefined
    if (binding && passed) binding = this.#evaluator.lookUp(passed, binding)
    return binding ?? this.#newVariable(passed ?? name, site, column)
  }

  #newVariable(name: string, site: Site, column: number): Binding {
    const { globals, words, labels } = this.#pass
    const address = STATIC_BASE + this.variables.length
    const variable = bind('variable', name, { ...site, address })
    const next = words[site.address + 1] ?? 0
    const [head, ...others] = name.split(/[-+&|]/)
    const startsWithDigit = /^[+-]?\d/.test(name)
    if (DECIMAL.test(name)) {
      reportAt(this.#reporter, problems.literalOutOfRange(name), site, column)
    } else if (startsWithDigit && (others.length > 0 || /^0[xb]/i.test(name))) {
      const remedy = `For a value, write ${quote(`@(${name})`)}.`
      reportAt(this.#reporter, problems.badSymbol(name, remedy), site, column)
    } else if (startsWithDigit) {
      reportAt(this.#reporter, problems.variableLikeNumber(name), site, column)
    } else if (head === '.' || (others.length > 0 && (head === '' || globals.has(head)))) {
      reportAt(this.#reporter, problems.variableLikeExpression(name), site, column)
    } else if (!isAInstruction(next) && jumpOf(next) && this.#strayJumps++ < MAX_DIAGNOSTICS) {
      const known = labels.map((label) => label.name)
      reportAt(this.#reporter, problems.jumpToVariable(name, known), site, column)
    } else if (PREDEFINED_SYMBOLS.has(name.toUpperCase())) {
      reportAt(this.#reporter, problems.nearlyPredefined(name), site, column)
    } else if (address === SCREEN) {
      reportAt(this.#reporter, problems.variableOnScreen(name), site, column)
    }
    globals.set(name, variable)
    this.variables.push(variable)
    return variable
  }

  #fillIn(): void {
    const { references, words } = this.#pass
    for (let index = 0; index < references.length; index++) {
      const site = references[index]
      const { reference, address } = site
      const target = this.targets[index] as Binding
      const value =
        reference.kind === 'symbol'
          ? this.#evaluator.valueOf(target)
          : this.#evaluator.evaluate(reference.expression, site, reference.column)
      const isRaw = reference.kind === 'raw'
      const least = isRaw ? -0x8000 : 0
      const most = isRaw ? 0xffff : MAX_LITERAL
      const isFar = target?.kind === 'label' && words.length > ROM_SIZE
      if (value < least || (value > most && !isFar)) {
        const what = `The value of ${isRaw ? 'a word' : 'an A-instruction'}`
        const problem = problems.outOfRange(what, String(value), least, most)
        reportAt(this.#reporter, problem, site, reference.column)
      }
      words[address] = isRaw ? value & 0xffff : value
      if (target) this.operands[address] = OPERANDS[target.kind]
    }
  }
}
