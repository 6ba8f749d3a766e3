import { CompileError, type Diagnostic, stemOf } from '@nandpack/core'
import { type Chip, topOf } from './design/design.ts'
import { BUILT_INS } from './netlist/built-ins.ts'

/** Its own, and those of helper chips. A course chip shows its own when it is tested. */
export function warningsOf(chip: Chip): Diagnostic[] {
  const own = topOf(chip).file
  return chip.warnings.filter(({ file }) => file === own || !BUILT_INS.has(stemOf(file)))
}

/** The errors of a chip and its parts, or else its warnings. */
export const diagnosticsOf = (outcome: Chip | CompileError): Diagnostic[] =>
  outcome instanceof CompileError ? outcome.diagnostics : warningsOf(outcome)

/** The course's tools come with a folder of files that only declare the built-in chips. */
export const onlyDeclares = (file: string, diagnostics: Diagnostic[]): boolean =>
  diagnostics.some((one) => one.code === 'hdl-built-in' && one.file === file)
