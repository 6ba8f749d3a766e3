import { byCodePoint, printable } from '@nandpack/core'
import { Coverage, type FileCoverage } from './coverage.ts'

/** The test's name, by which a file is known for ours. */
export const LCOV_SIGNATURE = 'TN:nandpack\n'

/** A tracefile as lcov's `geninfo(1)` describes it. Files that `showPath` makes one are added up. */
export function formatLcov(files: FileCoverage[], showPath: (path: string) => string): string {
  const merged = new Coverage()
  for (const file of files) merged.add({ ...file, path: printable(showPath(file.path)) })
  const sorted = merged.report().sort((a, b) => byCodePoint(a.path, b.path))
  return LCOV_SIGNATURE + sorted.map(formatFile).join('')
}

function formatFile({ path, lines, functions }: FileCoverage): string {
  const counts = Object.entries(lines)
  return [
    `SF:${path}`,
    ...functions.map(([name, line]) => `FN:${line},${name}`),
    ...functions.map(([name, , calls]) => `FNDA:${calls},${name}`),
    `FNF:${functions.length}`,
    `FNH:${functions.filter(([, , calls]) => calls > 0).length}`,
    ...counts.map(([line, count]) => `DA:${line},${count}`),
    `LF:${counts.length}`,
    `LH:${counts.filter(([, count]) => count > 0).length}`,
    'end_of_record\n',
  ].join('\n')
}
