import { type CompileError, type Diagnostic, stemOf } from '@nandpack/core'
import { type Chip, diagnosticsOf, recentChip } from '@nandpack/hdl'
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

export const diagnoseChip = (files: Record<string, string>, file: string): Diagnostic[] =>
  diagnosticsOf(recentChip(files, stemOf(file)).outcome)
