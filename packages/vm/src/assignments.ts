import type { VariableRef } from '@nandpack/core'
import type { Command } from './command.ts'
import { givesNumber, producerOf, variableOf } from './operands.ts'
import type { CommandRange } from './split-functions.ts'

/** All that a class ever assigns to one variable, `null` apart. */
export interface Assigned {
  literal: boolean
  arithmetic: boolean
  /** The result of a call, an element, `this` or an argument: it may be a block of the heap. */
  object: boolean
  /** The functions that assign to it. */
  by: Set<CommandRange>
  copiedTo: Assigned[]
}

const SOURCES = ['literal', 'arithmetic', 'object'] as const

/** What each variable of a class is given, through any copies and in whatever order. */
export class Assignments {
  readonly #variables = new Map<number | string, Assigned>()

  constructor(commands: Command[], ranges: CommandRange[]) {
    for (const range of ranges) {
      for (let at = range.start; at < range.end; at++) {
        const variable = commands[at].op === 'pop' && variableOf(commands[at])
        if (variable) this.#assign(variable, range, commands[producerOf(commands, at) ?? -1])
      }
    }
    for (const source of SOURCES) {
      const given = new Set([...this.#variables.values()].filter((assigned) => assigned[source]))
      for (const assigned of given) {
        assigned[source] = true
        for (const copy of assigned.copiedTo) given.add(copy)
      }
    }
  }

  of({ segment, index }: VariableRef, { start }: CommandRange): Assigned {
    const key = `${segment}${index} ${segment === 'this' || segment === 'static' ? '' : start}`
    let assigned = this.#variables.get(key)
    if (!assigned) {
      const object = segment === 'argument'
      assigned = { literal: false, arithmetic: false, object, by: new Set(), copiedTo: [] }
      this.#variables.set(key, assigned)
    }
    return assigned
  }

  #assign(variable: VariableRef, range: CommandRange, value: Command | undefined): void {
    const assigned = this.of(variable, range)
    assigned.by.add(range)
    const copied = variableOf(value)
    if (copied) this.of(copied, range).copiedTo.push(assigned)
    else if (value && givesNumber(value))
      assigned[value.op === 'push' ? 'literal' : 'arithmetic'] = true
    else if (value?.op !== 'push' || !value.isNull) assigned.object = true
  }
}

/** `let ram = 0` makes an array that is based at 0, unless `ram` is also given blocks. */
export const holdsAddresses = ({ literal, arithmetic, object }: Assigned): boolean =>
  (literal || arithmetic) && !object
