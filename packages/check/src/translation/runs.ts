import type { Assembly } from './assembly.ts'
import type { AssemblyRun } from './assembly-run.ts'
import type { Finding, Mistake } from './finding.ts'
import type { Point, ReferenceRun } from './reference-run.ts'
import type { Statics } from './statics.ts'

/** The VM program and its translation, side by side. */
export interface Runs {
  reference: ReferenceRun
  translation: AssemblyRun
  assembly: Assembly
  statics: Statics
  /** The ROM address of each function whose label is known. */
  entries: Map<string, number>
}

/** Blames the instruction that last wrote `cell` or, failing that, the last that ran. */
export function blame(
  { translation }: Runs,
  mistake: Mistake,
  name: Point['name'],
  cell: number | undefined,
  message: string,
): Finding {
  const writer = translation.writers[cell ?? -1]
  const address = writer >= 0 ? writer : translation.previous
  return { mistake, function: name, message, address, cell }
}
