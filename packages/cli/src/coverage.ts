import { resolve } from 'node:path'
import { extensionOf, grouped } from '@nandpack/core'
import { canBeCovered, formatLcov, startCoverage } from '@nandpack/harness'
import { UsageError } from './errors.ts'
import type { Invocation } from './invocation.ts'
import { requireOutput, writeOutput } from './output.ts'
import { print, shortPath, showPath } from './terminal.ts'

/** Starts counting if `--coverage` asks for it, and gives the function that writes the file. */
export function beginCoverage({ flags, options }: Invocation): () => void {
  const path = flags.coverage
  if (path === undefined) return () => {}
  // Tools give the format many extensions, such as .info and .lcov, so any will do.
  requireOutput('--coverage', path, extensionOf(path) || '.lcov')
  if (!canBeCovered(options)) {
    throw new UsageError(
      `--coverage needs --optimize none or standard: \`${options.optimize}\` removes and merges lines`,
    )
  }
  const coverage = startCoverage()
  return () => {
    const files = coverage.report()
    writeOutput(
      path,
      formatLcov(files, (source) => shortPath(resolve(source))),
    )
    if (flags.json) return
    const counts = files.flatMap(({ lines }) => Object.values(lines))
    const ran = counts.filter((count) => count > 0).length
    print(
      `${grouped(ran)} of ${grouped(counts.length)} Jack and VM lines ran. The coverage is in ${showPath(resolve(path))}`,
    )
  }
}
