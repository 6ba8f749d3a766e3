/** Loaded at the first import of a chip. */
import { isScriptFile, type Sources } from '@nandpack/builder'
import { CompileError, extensionOf } from '@nandpack/core'
import { type Chip, recentChip, warningsOf } from '@nandpack/hdl'

const isForScripts = (name: string): boolean =>
  isScriptFile(name) || ['.asm', '.hack'].includes(extensionOf(name))

/**
 * A chip with the files of its parts and the folder's scripts. Where none of those has changed it is
 * the `last` one, so that a save of another chip updates nothing. Throws `CompileError`.
 */
export function chipModule({ name, files }: Sources, last?: Chip): Chip {
  const { outcome, read } = recentChip(files, name)
  if (outcome instanceof CompileError) throw outcome
  const own = Object.entries(files).filter(([file]) => read.has(file) || isForScripts(file))
  const isSame =
    Object.keys(last?.files ?? {}).length === own.length &&
    own.every(([file, text]) => last?.files?.[file] === text)
  if (last && isSame) return last
  return { ...outcome, warnings: warningsOf(outcome), files: Object.fromEntries(own) }
}
