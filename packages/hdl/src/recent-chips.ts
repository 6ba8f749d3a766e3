import { CompileError, diagnoseFile } from '@nandpack/core'
import { chipOf, folderLibrary } from './compile-chip.ts'
import type { Chip } from './design/design.ts'
import { noChipFile } from './problems.ts'

/** More than a course tree has. */
const MOST_KEPT = 200

export interface Compilation {
  /** The same object as last time if none of `read` has changed, so treat it as read-only. */
  outcome: Chip | CompileError
  /** The text of its file, and those of its parts. */
  read: Map<string, string>
}

const recent = new Map<string, Compilation>()

/** The chip `name` of a folder. All that is worked out from a chip is kept for as long as it is. */
export function recentChip(files: Record<string, string>, name: string): Compilation {
  // A new file may hide a built-in chip.
  const key = [name, ...Object.keys(files)].join('/')
  const known = recent.get(key)
  if (known && [...known.read].every(([file, text]) => files[file] === text)) return known
  const library = folderLibrary(files)
  let outcome: Compilation['outcome']
  try {
    const source = library.fileOf(name)
    if (!source) throw new CompileError([diagnoseFile(noChipFile(name), `${name}.hdl`)])
    outcome = chipOf(source, library)
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    outcome = error
  }
  const read = new Map(Array.from(library.sources.keys(), (file) => [file, files[file]]))
  if (recent.size >= MOST_KEPT) recent.clear()
  recent.set(key, { outcome, read })
  return { outcome, read }
}
