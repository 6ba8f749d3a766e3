import { readdirSync } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { isBuildOutput, isFolder } from '@nandpack/builder'
import { isProgramFile } from '@nandpack/compiler'
import { recordedIn } from '../build/records.ts'

function isOutput(root: string, path: string): boolean {
  const folder = isFolder(path) ? path : dirname(path)
  try {
    const names = folder === path ? readdirSync(path).filter(isProgramFile) : [basename(path)]
    const recorded = recordedIn(folder)
    return (
      isBuildOutput(relative(root, folder).split(sep), names) ||
      names.every((name) => recorded.includes(join(folder, name)))
    )
  } catch {
    // It stays in the list, and opening it says why it cannot be read.
    return false
  }
}

/** The programs that `nandpack build` did not write. A root with no others was asked for itself. */
export function withoutOutputs(root: string, paths: string[]): string[] {
  const written = paths.filter((path) => !isOutput(root, path))
  return written.length > 0 ? written : paths
}
