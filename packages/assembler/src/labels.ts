import { type Position, Reporter, type SourceFile } from '@nandpack/core'
import { FirstPass } from './first-pass.ts'

/** The labels that a file defines outside macros, whatever errors it has. */
export function labelsOf(source: SourceFile): (Position & { name: string })[] {
  return new FirstPass(source.text, new Reporter(source)).labels.filter((one) => !one.expansion)
}
