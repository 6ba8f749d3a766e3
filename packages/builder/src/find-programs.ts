import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { isProgramFile } from '@nandpack/compiler'
import { byCodePoint } from '@nandpack/core'
import { isSkippedFolder, separateProgramsAmong } from './discovery.ts'
import { isFolder } from './paths.ts'
import { refusal, unreadable } from './problems.ts'
import { isUndecodable, mayHold } from './undecodable-names.ts'

/**
 * The folders at or below `path` that directly hold a wanted file (by default any source, `.asm`,
 * `.hack` or script), as absolute paths in code-point order. A file stands for itself. Links are
 * followed, and each real folder is given once. A folder that cannot be listed is given too, so that
 * building it says why. Throws `CompileError` if there is no such path.
 */
export function findPrograms(
  path: string,
  isWanted: (name: string) => boolean = isProgramFile,
  beforeList?: (folder: string) => void,
): string[] {
  const root = resolve(path)
  try {
    if (!statSync(root).isDirectory()) return [root]
  } catch (cause) {
    throw refusal(unreadable(cause), path)
  }
  const found: string[] = []
  const seen = new Set<string>()
  // Links wait until the rest is done, so that a folder goes by its own name where it can.
  const starts = [root]

  function visit(folder: string): void {
    let entries: Dirent[]
    try {
      const real = realpathSync.native(folder)
      if (seen.has(real)) return
      seen.add(real)
      beforeList?.(folder)
      entries = readdirSync(folder, { withFileTypes: true })
    } catch (cause) {
      const isGone = (cause as NodeJS.ErrnoException).code === 'ENOENT'
      if (isUndecodable(cause) ? mayHold(folder, isWanted) : !isGone) found.push(folder)
      return
    }
    if (entries.some((entry) => !entry.isDirectory() && isWanted(entry.name))) found.push(folder)
    for (const entry of entries.sort((left, right) => byCodePoint(left.name, right.name))) {
      if (isSkippedFolder(entry.name)) continue
      const child = join(folder, entry.name)
      if (entry.isDirectory()) visit(child)
      else if (entry.isSymbolicLink() && isFolder(child)) starts.push(child)
    }
  }

  for (const start of starts) visit(start)
  return found.sort(byCodePoint)
}

/** A folder, or else its assembly files where it has several, since each is a program by itself. */
export function pathsOfPrograms(folder: string): string[] {
  try {
    const separate = separateProgramsAmong(readdirSync(folder))
    if (separate.length > 0) return separate.map((name) => join(folder, name))
  } catch {
    // It is a single file, or a folder whose reading will say what is wrong.
  }
  return [folder]
}
