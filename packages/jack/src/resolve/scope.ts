import type { Variable } from './meanings.ts'

/** The variables of one kind. */
export class Declarations {
  /** By index in their segment. */
  readonly all: Variable[] = []
  readonly byName = new Map<string, Variable>()

  /** A name declared again takes a new cell and hides the old one, as in the course's compiler. */
  add(variable: Variable): void {
    this.all.push(variable)
    this.byName.set(variable.name, variable)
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
      const variable = level.byName.get(name)
      if (variable) return variable
    }
    return undefined
  }

  get names(): string[] {
    return this.#levels.flatMap((level) => [...level.byName.keys()])
  }
}
