/** Ways to run the passes that look at their work. Builds use neither. */
import { printName, printProcedure } from '../../ir/print.ts'
import type { Block } from '../../ir/procedure.ts'
import type { PassName, RunPass, Subject } from '../pass.ts'
import { printInstructions } from './print-instructions.ts'
import { findFlaws } from './verify.ts'

/** What one run of a pass changed, as text. */
export interface Change {
  pass: PassName
  before: string
  after: string
}

/** Throws at the first pass that is given, or leaves, IR with a flaw. */
export const runVerified: RunPass = (name, subject, pass) => {
  const check = (when: string, flaws: string[]): void => {
    if (flaws.length > 0) throw new Error(`The IR is broken ${when} ${name}:\n${flaws.join('\n')}`)
  }
  check('before', findFlaws(subject(), name))
  const result = pass()
  check('after', findFlaws(subject()))
  return result
}

/** Verifies every pass, and reports what the wanted ones change. */
export function runTraced(wanted: readonly PassName[], report: (change: Change) => void): RunPass {
  return (name, subject, pass) => {
    if (!wanted.includes(name)) return runVerified(name, subject, pass)
    const print = printerOfParts()
    const before = print(subject())
    const result = runVerified(name, subject, pass)
    const after = print(subject())
    const onlyIn = (parts: string[], others: string[]): string =>
      parts.filter((part) => !others.includes(part)).join('\n\n')
    const change = { pass: name, before: onlyIn(before, after), after: onlyIn(after, before) }
    if (change.before !== change.after) report(change)
    return result
  }
}

/** Gives a text for each procedure, in which a block has the same name every time. */
function printerOfParts(): (subject: Subject) => string[] {
  const blockNames = new Map<string, Map<Block, string>>()
  return (subject) => {
    if (!Array.isArray(subject)) return [printInstructions(subject)]
    return subject.map((procedure) => {
      if (!blockNames.has(printName(procedure))) blockNames.set(printName(procedure), new Map())
      return printProcedure(procedure, blockNames.get(printName(procedure)))
    })
  }
}
