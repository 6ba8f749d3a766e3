import type { Declaration } from '@nandpack/core'
import { MAX_OPERAND } from '@nandpack/vm'
import { LimitPassed } from './limit-passed.ts'
import * as problems from './problems.ts'
import type { Token } from './scanner.ts'

export interface Variable {
  segment: 'argument' | 'local' | 'this' | 'static'
  index: number
  type: string
  line: number
}

/** The variables of one segment. */
export class Declarations {
  readonly declared: Declaration[] = []
  readonly variables = new Map<string, Variable>()
  readonly #segment: Variable['segment']

  constructor(segment: Variable['segment']) {
    this.#segment = segment
  }

  /** A name declared again takes a new cell and hides the old one, as in the course's compiler. */
  declare(name: Token, type: string): void {
    const index = this.declared.push({ name: name.text, type }) - 1
    if (index === MAX_OPERAND)
      throw new LimitPassed(problems.tooMany('variables of one kind'), name)
    this.variables.set(name.text, { segment: this.#segment, index, type, line: name.line })
  }
}

/** The variables in sight, in the order in which the course's compiler looks for a name. */
export class Scope {
  readonly #levels: Declarations[]

  constructor(...levels: Declarations[]) {
    this.#levels = levels
  }

  find(name: string): Variable | undefined {
    for (const level of this.#levels) {
      const variable = level.variables.get(name)
      if (variable) return variable
    }
    return undefined
  }

  get names(): string[] {
    return this.#levels.flatMap((level) => level.declared.map(({ name }) => name))
  }
}
