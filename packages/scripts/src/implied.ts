/** What the web IDE's chip scripts leave unsaid, since it goes by their names. */
import { stemOf } from '@nandpack/core'
import { findStatement, type Script } from './syntax.ts'

type Files = Record<string, string>

/** The web IDE has a script for it, though nobody can write it. */
export const GIVEN_CHIP = 'Nand.hdl'

const has = (files: Files, name: string): boolean =>
  Object.keys(files).some((file) => file.toLowerCase() === name.toLowerCase())

/** The chip that a script with no `load` tests: `ALU.hdl` for `ALU-basic.tst`. */
export function chipNamedBy(script: string, files: Files): string {
  const stem = stemOf(script)
  const [name] = /^Computer(?=[A-Z])|^[^-]*/.exec(stem) as RegExpExecArray
  return `${has(files, `${stem}.hdl`) ? stem : name}.hdl`
}

/** A chip's script that names neither an output nor a comparison file is compared with its `.cmp`. */
export function withImpliedComparison(script: Script, files: Files): Script {
  const { machine, source, statements } = script
  const file = `${stemOf(source.name)}.cmp`
  if (machine !== 'hardware' || !has(files, file)) return script
  if (findStatement(statements, ({ op }) => op === 'compare-to' || op === 'output-file'))
    return script
  return { ...script, statements: [{ op: 'compare-to', file, line: 1, column: 1 }, ...statements] }
}
