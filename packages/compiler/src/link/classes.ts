import { extensionOf, stemOf } from '@nandpack/core'
import type { Heading, Unit } from '../compile-file.ts'

export interface Callee {
  unit: Unit
  heading: Heading
}

export const classNameOf = (fullName: string): string =>
  fullName.slice(0, Math.max(0, fullName.indexOf('.')))

export const isJack = ({ name }: Unit): boolean => extensionOf(name) === '.jack'

/** What the files of a program define, as far as their errors let that be known. */
export class Classes {
  /** Where two have one name, the first, which is the one that is linked. */
  readonly functions = new Map<string, Callee>()
  readonly #units: Unit[]
  /** Classes in which a syntax error may hide a function. */
  readonly #partlyRead = new Set<string>()
  /** Whether some file could not be read far enough to tell which classes it adds to. */
  #hasUnreadFile = false

  constructor(units: Unit[]) {
    this.#units = units
    for (const unit of units) {
      const { outline, references } = unit.compiled
      const known = outline ?? unit.compiled.classInfo
      if (!known) this.#hasUnreadFile = true
      else if (references?.mayLackFunctions) this.#partlyRead.add(known.name)
      for (const heading of known?.subroutines ?? []) {
        if (!this.functions.has(heading.name)) this.functions.set(heading.name, { unit, heading })
      }
    }
  }

  /** For a name that is not in `functions`: whether it is certain that nothing defines it. */
  surelyLacks(fullName: string): boolean {
    return !this.#hasUnreadFile && !this.#partlyRead.has(classNameOf(fullName))
  }

  /** VM code declares no classes, so each name before a dot in it counts as one, as does its own. */
  get names(): Set<string> {
    const names = new Set<string>()
    for (const unit of this.#units) {
      const known = unit.compiled.outline ?? unit.compiled.classInfo
      names.add(known?.name ?? stemOf(unit.name))
      if (isJack(unit)) continue
      for (const { name } of known?.subroutines ?? []) names.add(classNameOf(name))
    }
    return names
  }
}
