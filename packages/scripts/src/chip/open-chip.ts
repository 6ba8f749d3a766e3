import { type CompileError, type Diagnostic, stemOf } from '@nandpack/core'
import { BUILT_INS, type Chip, recentChip, topOf } from '@nandpack/hdl'
import { baseName, type Folder } from '../folder.ts'

/** The chip of this file. One in another folder takes its parts from the script's, as in Java. */
export function openChip(folder: Folder, path: string): Chip | CompileError {
  const name = baseName(path)
  const isElsewhere = name !== path.replace(/^\.[\\/]/, '')
  const files = isElsewhere ? { ...folder.files, [name]: folder.read(path).text } : folder.files
  const { outcome, read } = recentChip(files, stemOf(name))
  for (const file of read.keys()) folder.opened.add(file)
  return outcome
}

/** Its own, and those of helper chips. A course chip that is a part has its own verdict to carry them. */
export function warningsOf(chip: Chip): Diagnostic[] {
  const own = topOf(chip).file
  return chip.warnings.filter(({ file }) => file === own || !BUILT_INS.has(stemOf(file)))
}
