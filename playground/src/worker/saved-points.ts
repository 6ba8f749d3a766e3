import { sourceFile } from '@nandpack/core'
import type { BreakpointTarget, Harness } from '@nandpack/harness'
import type { SavedPoints } from '../keeping/records.ts'

/** The file may have changed while the page was closed, so it is the nearest line of that text. */
function findAgain(
  { target, lineText }: SavedPoints['breakpoints'][number],
  files: Record<string, string>,
): BreakpointTarget {
  if (!('file' in target) || !Object.hasOwn(files, target.file)) return target
  const lines = sourceFile(target.file, files[target.file]).text.split('\n')
  const distance = (line: number): number => Math.abs(line - target.line)
  const alike = lines.flatMap((text, index) => (text.trim() === lineText ? index + 1 : []))
  return { ...target, line: alike.sort((a, b) => distance(a) - distance(b)).at(0) ?? target.line }
}

export function restorePoints({ debug, program }: Harness, points: SavedPoints | undefined): void {
  const additions = [
    ...(points?.breakpoints ?? []).map(
      (saved) => () => debug.addBreakpoint(findAgain(saved, program.files)),
    ),
    ...(points?.watchpoints ?? []).map((target) => () => debug.addWatchpoint(target)),
  ]
  for (const add of additions) {
    try {
      add()
    } catch (error) {
      // What it names is no longer in the program.
      if (!(error instanceof RangeError)) throw error
    }
  }
}
