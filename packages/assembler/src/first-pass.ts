import { isError, MAX_NESTING, nestedTooDeeply, type Problem, type Reporter } from '@nandpack/core'
import { MAX_EXPANSION, MAX_LINES, MAX_SYMBOLS } from './limits.ts'
import { findMacros, type Macro } from './macros.ts'
import { blankOutComments, forEachLine } from './parse/lines.ts'
import {
  type Call,
  parseStatement,
  type Reference,
  type Statement,
  termCount,
} from './parse/statement.ts'
import * as problems from './problems.ts'
import {
  type Binding,
  bind,
  type Expansion,
  predefinedBindings,
  reportAt,
  type Site,
  soleName,
} from './scope.ts'

/** Sees each line, and each line of each expansion, before its words are placed. */
export type Trace = (statement: Statement, site: Site) => void

/** Programs repeat a few lines over and over, so each is parsed once, up to this many. */
const MEMO_SIZE = 65_536

/** Expands macros, places every word and binds every label and definition. */
export class FirstPass {
  /** A reference's word is 0 until the second pass. */
  readonly words: number[] = []
  /** For each word, its line, or that of the outermost macro call. */
  readonly lines: number[] = []
  readonly references: (Site & { reference: Reference })[] = []
  readonly globals = predefinedBindings()
  /** In order, the local ones too. */
  readonly labels: Binding[] = []
  readonly constants: { binding: Binding; ifUnused?: Problem }[] = []
  /** False where a limit stopped the pass. */
  isComplete: boolean

  readonly #reporter: Reporter
  readonly #trace: Trace | undefined
  readonly #macros = new Map<string, Macro>()
  readonly #expanding = new Set<Macro>()
  /** A line of a macro's body is faulted once, not once for each call. */
  readonly #faulted = new Set<number>()
  #expanded = 0
  #symbols = 0
  #outerLine = 0

  constructor(source: string, reporter: Reporter, trace?: Trace) {
    this.#reporter = reporter
    this.#trace = trace
    const text = blankOutComments(source, reporter)
    const macros = findMacros(text, reporter)
    this.isComplete = macros !== undefined
    if (!macros) return
    for (const macro of macros) {
      const earlier = this.#macros.get(macro.name)
      if (!earlier) this.#macros.set(macro.name, macro)
      else if (macro.name) {
        this.#report(problems.alreadyDefined(macro.name, earlier.line), this.#site(macro.line), 1)
      }
    }
    this.#placeLines(text, macros)
    for (const { statement, line } of macros.flatMap((macro) => macro.body)) {
      if (statement.kind === 'mistake') this.#place(statement, line, undefined)
    }
  }

  #placeLines(text: string, macros: Macro[]): void {
    const memo = new Map<string, Statement>()
    const { words, lines } = this
    let next = 0
    forEachLine(text, (content, line) => {
      if (line > MAX_LINES) {
        this.#stop(problems.tooManyLines(), this.#site(line), 1)
        return false
      }
      if (next < macros.length && line >= macros[next].line) {
        if (line >= macros[next].endLine) next++
        return true
      }
      let statement = memo.get(content)
      if (!statement) {
        statement = parseStatement(content)
        if (memo.size < MEMO_SIZE) memo.set(content, statement)
      }
      this.#outerLine = line
      this.#trace?.(statement, this.#site(line))
      if (statement.kind === 'word' && !statement.warning) {
        words.push(statement.word)
        lines.push(line)
      } else {
        this.#expanded += termCount(statement)
        this.#place(statement, line, undefined)
        if (this.#expanded > MAX_EXPANSION)
          this.#stop(problems.expansionTooLarge(), this.#site(line), 1)
      }
      return this.isComplete
    })
  }

  #place(statement: Statement, line: number, expansion: Expansion | undefined): void {
    const { column } = statement
    switch (statement.kind) {
      case 'word':
        if (statement.warning) this.#report(statement.warning, this.#site(line, expansion), column)
        this.#emit(statement.word)
        break
      case 'symbol':
      case 'expression':
      case 'raw':
        this.references.push({ line, expansion, address: this.words.length, reference: statement })
        this.#emit(0)
        break
      case 'indexed':
        this.#place(statement.address, line, expansion)
        this.#place(statement.instruction, line, expansion)
        break
      case 'label': {
        const label = bind('label', statement.name, this.#site(line, expansion), column)
        if (statement.warning) this.#report(statement.warning, label, column)
        if (this.#define(label)) this.labels.push(label)
        break
      }
      case 'definition': {
        const { name, expression, ifUnused } = statement
        const binding = bind('constant', name, this.#site(line, expansion), column, expression)
        if (this.#define(binding, ifUnused)) this.constants.push({ binding, ifUnused })
        break
      }
      case 'call':
        this.#expand(statement, this.#site(line, expansion))
        break
      case 'endm':
        this.#report(problems.syntax('This `.endm` has no `.macro`'), this.#site(line), column)
        break
      case 'mistake':
        this.#report(statement.problem, this.#site(line, expansion), column)
    }
  }

  #emit(word: number): void {
    this.words.push(word)
    this.lines.push(this.#outerLine)
  }

  #define(binding: Binding, ifUnused?: Problem): boolean {
    const { name, column, expansion } = binding
    const bindings = expansion?.bindings ?? this.globals
    const earlier = bindings.get(name)
    if (earlier?.kind === 'label' && binding.kind === 'label' && !expansion) {
      this.#report(problems.repeatedLabel(name, earlier.line), binding, column)
    } else if (earlier?.kind === 'predefined') {
      this.#report(problems.hidesPredefined(name), binding, column)
    } else if (earlier) {
      const { line } = earlier.kind === 'argument' && expansion ? expansion.macro : earlier
      const isSlip = ifUnused && isError(ifUnused)
      this.#report(isSlip ? ifUnused : problems.alreadyDefined(name, line), binding, column)
      return false
    }
    if (++this.#symbols > MAX_SYMBOLS) this.#stop(problems.tooManySymbols(), binding, column)
    bindings.set(name, binding)
    return true
  }

  #expand({ name, operands, column }: Call, call: Site): void {
    const macro = this.#macros.get(name)
    const depth = (call.expansion?.depth ?? 0) + 1
    this.#expanded += macro?.size ?? 0
    if (!macro) {
      this.#report(() => problems.undefinedMacro(name, this.#macros.keys()), call, column)
    } else if (operands.length !== macro.parameters.length) {
      const problem = problems.argumentCount(name, macro.parameters.length, operands.length)
      this.#report(problem, call, column)
    } else if (this.#expanding.has(macro)) {
      // With no conditionals, nothing could end the recursion.
      this.#stop(problems.endlessExpansion(name), call, column)
    } else if (depth > MAX_NESTING) {
      this.#stop(nestedTooDeeply(), call, column)
    } else if (this.#expanded > MAX_EXPANSION) {
      this.#stop(problems.expansionTooLarge(), call, column)
    } else {
      const expansion: Expansion = { macro, call, depth, bindings: new Map() }
      macro.parameters.forEach((parameter, index) => {
        const expression = operands[index]
        const passedOn = call.expansion?.bindings.get(soleName(expression) ?? '')
        const binding = passedOn?.kind === 'argument' ? passedOn : undefined
        expansion.bindings.set(
          parameter,
          binding ?? bind('argument', parameter, call, column, expression),
        )
      })
      this.#expanding.add(macro)
      for (const { statement, line } of macro.body) {
        if (!this.isComplete) break
        this.#trace?.(statement, this.#site(line, expansion))
        this.#place(statement, line, expansion)
      }
      this.#expanding.delete(macro)
    }
  }

  #site(line: number, expansion?: Expansion): Site {
    return { line, expansion, address: this.words.length }
  }

  #report(problem: Problem | (() => Problem), site: Site, column: number): void {
    if (this.#faulted.has(site.line)) return
    if (site.expansion) this.#faulted.add(site.line)
    reportAt(this.#reporter, problem, site, column)
  }

  #stop(problem: Problem, site: Site, column: number): void {
    if (this.isComplete) reportAt(this.#reporter, problem, site, column)
    this.isComplete = false
  }
}
