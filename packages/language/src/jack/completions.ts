import type { Position } from '@nandpack/core'
import type { ResolvedClass, ResolvedSubroutine, Token, Variable } from '@nandpack/jack'
import type { Document } from '../document.ts'
import type { Folder } from '../folder.ts'
import { compare, endOf } from '../ranges.ts'
import type { Completion } from '../types.ts'
import { callableOn, classNames, type Member } from './classes.ts'
import { commentOfVariable } from './describe.ts'
import {
  classOf,
  indexBefore,
  isInComment,
  MEMBER_KEYWORDS,
  PRIMITIVE_TYPES,
  receiverOf,
  STATEMENT_KEYWORDS,
  subroutineOf,
} from './tree.ts'

const BEFORE_A_TERM: ReadonlySet<string> = new Set([...'+-*/&|<>=~([,', 'return'])

const keywords = (...labels: readonly string[]): Completion[] =>
  labels.map((label) => ({ label, kind: 'keyword' }))

export function completions(document: Document, at: Position, folder: Folder): Completion[] {
  const resolved = classOf(document)
  if (isInComment(resolved, at)) return []
  const { tokens } = resolved.tree
  let index = indexBefore(resolved, at)
  const touched = tokens[index] as Token | undefined
  if (touched && compare(at, endOf(touched)) <= 0) {
    if (touched.kind === 'string' || touched.kind === 'number') return []
    // The word that is being typed may happen to be a keyword, as `do` is on the way to `done`.
    if (touched.kind === 'name' || touched.text.length > 1) index--
  }
  return index < 0 ? keywords('class') : new Offers(resolved, tokens[index], folder).all()
}

/** What may follow a token. */
class Offers {
  readonly #class: ResolvedClass
  readonly #previous: Token
  readonly #folder: Folder
  readonly #subroutine: ResolvedSubroutine | undefined

  constructor(resolved: ResolvedClass, previous: Token, folder: Folder) {
    this.#class = resolved
    this.#previous = previous
    this.#folder = folder
    this.#subroutine = subroutineOf(resolved, previous)
  }

  all(): Completion[] {
    const { kind, index } = this.#previous
    const body = this.#subroutine?.node.body
    if (kind === 'var' || kind === 'field' || kind === 'static') return this.#types()
    if (kind === 'constructor') return [{ label: this.#class.name, kind: 'class' }]
    if (kind === 'function' || kind === 'method') return [...keywords('void'), ...this.#types()]
    if (kind === '.') return this.#members()
    if (body && (kind === '(' || kind === ',') && index <= body.first.index) return this.#types()
    if (!body || (kind === '}' && body.last === this.#previous)) {
      return ';{}'.includes(kind) ? keywords(...MEMBER_KEYWORDS) : []
    }
    if (';{}'.includes(kind)) return this.#statements()
    if (kind === 'else') return keywords('if')
    if (kind === 'let') return this.#variables()
    if (kind === 'do') return this.#callees(({ type }) => !PRIMITIVE_TYPES.includes(type))
    if (!BEFORE_A_TERM.has(kind) || this.#isDeclaring()) return []
    const constants = ['true', 'false', 'null', ...(this.#hasObject ? ['this'] : [])]
    return [...this.#callees(), ...keywords(...constants)]
  }

  get #hasObject(): boolean {
    return this.#subroutine?.node.kind !== 'function'
  }

  #isDeclaring(): boolean {
    const { index } = this.#previous
    const { locals = [] } = this.#subroutine?.node ?? {}
    return locals.some(({ first, last }) => first.index <= index && index <= last.index)
  }

  #statements(): Completion[] {
    const [first] = this.#subroutine?.node.body?.statements ?? []
    const mayDeclare = !first || first.first.index > this.#previous.index
    const mayBeElse = this.#previous.kind === '}'
    return keywords(
      ...STATEMENT_KEYWORDS,
      ...(mayDeclare ? ['var'] : []),
      ...(mayBeElse ? ['else'] : []),
    )
  }

  #classes(): Completion[] {
    return classNames(this.#folder).map((label) => ({ label, kind: 'class' }))
  }

  #types(): Completion[] {
    return [...keywords(...PRIMITIVE_TYPES), ...this.#classes()]
  }

  #variables(isWanted: (variable: Variable) => boolean = () => true): Completion[] {
    const scope = this.#subroutine?.scope
    return [...new Set(scope?.names)]
      .map((name) => scope?.find(name) as Variable)
      .filter(isWanted)
      .map((variable) => ({
        label: variable.name,
        kind: variable.kind,
        detail: variable.type,
        documentation: commentOfVariable(this.#class, variable),
      }))
  }

  /** What a call may start with. */
  #callees(isWanted?: (variable: Variable) => boolean): Completion[] {
    const methods = this.#hasObject ? callableOn(this.#class.name, true, this.#folder) : []
    return [...this.#variables(isWanted), ...methods.map(offerOf), ...this.#classes()]
  }

  #members(): Completion[] {
    const receiver = this.#class.tree.tokens[this.#previous.index - 1]
    if (receiver?.kind !== 'name') return []
    const { className, isObject } = receiverOf(this.#class, receiver)
    return callableOn(className, isObject, this.#folder).map(offerOf)
  }
}

function offerOf({ name, kind = 'function', signature }: Member): Completion {
  const { label: detail, documentation } = signature?.() ?? {}
  return { label: name, kind, detail, documentation }
}
