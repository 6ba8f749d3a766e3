import { PREDEFINED_SYMBOLS, type Problem, quote, type Reporter, rangeOf } from '@nandpack/core'
import type { Macro } from './macros.ts'
import type { Expression } from './parse/expression.ts'

/** A place in the expanded program. */
export interface Site {
  line: number
  /** The macro call whose body the line is in. */
  expansion: Expansion | undefined
  /** The value of `.` there. */
  address: number
}

export interface Expansion {
  macro: Macro
  call: Site
  depth: number
  /** Its arguments, labels and definitions, which hide the file's. */
  bindings: Map<string, Binding>
}

/** What a name stands for. */
export interface Binding extends Site {
  kind: 'predefined' | 'label' | 'variable' | 'constant' | 'argument'
  name: string
  /** Undefined until its expression is evaluated, and NaN where that failed. */
  value: number | undefined
  column: number
  expression?: Expression
  /** Whether an instruction or an expression has named it. */
  isUsed: boolean
}

export function bind(
  kind: Binding['kind'],
  name: string,
  site: Site,
  column = 1,
  expression?: Expression,
): Binding {
  const { line, expansion, address } = site
  const value = expression ? undefined : address
  return { kind, name, value, line, column, expansion, address, expression, isUsed: false }
}

export function predefinedBindings(): Map<string, Binding> {
  return new Map(
    Array.from(PREDEFINED_SYMBOLS, ([name, address]) => [
      name,
      bind('predefined', name, { line: 0, expansion: undefined, address }),
    ]),
  )
}

/** The name, where an expression is nothing but one. */
export const soleName = (expression?: Expression): string | undefined =>
  expression?.length === 1 && expression[0].kind === 'symbol' ? expression[0].name : undefined

const CALLS_SHOWN = 8

/** Reports a problem at its line, with the chain of macro calls that led there. */
export function reportAt(
  reporter: Reporter,
  problem: Problem | (() => Problem),
  { line, expansion }: Site,
  column: number,
  length?: number,
): void {
  const word = (): Problem => {
    const worded = typeof problem === 'function' ? problem() : problem
    const calls: string[] = []
    for (let at = expansion; at; at = at.call.expansion) {
      calls.push(`in ${quote(at.macro.name)} called on line ${at.call.line}`)
    }
    if (calls.length > CALLS_SHOWN) {
      const hidden = calls.length - CALLS_SHOWN
      calls.splice(CALLS_SHOWN / 2, hidden, `${hidden} more`)
    }
    return expansion ? { ...worded, message: `${worded.message} (${calls.join(', ')})` } : worded
  }
  const isWarning = typeof problem !== 'function' && problem.severity === 'warning'
  reporter.report(
    isWarning ? word() : word,
    length ? rangeOf({ line, column }, length) : { line, column },
  )
}
