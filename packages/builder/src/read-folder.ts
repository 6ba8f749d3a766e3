import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import {
  byCodePoint,
  type Diagnostic,
  diagnoseFile,
  fileTooLarge,
  MAX_FILE_SIZE,
  throwIfErrors,
} from '@nandpack/core'
import { decodeText } from './decode-text.ts'
import { followLinks } from './paths.ts'
import {
  brokenLink,
  folderTooLarge,
  MAX_FILES,
  MAX_FOLDER_SIZE,
  refusal,
  tooManyFiles,
  unreadable,
} from './problems.ts'
import { isUndecodable } from './undecodable-names.ts'

/** Told of each file's path, and of where a link leads, before it is read. It throws to refuse. */
export type BeforeRead = (path: string) => void

/** The wanted files directly in a folder, in code-point order. Limits are checked before reading. */
export function readFolder(
  folder: string,
  isWanted: (name: string) => boolean,
  beforeRead: BeforeRead,
): Record<string, string> {
  const entries = listFolder(folder).filter((entry) => isWanted(entry.name))
  if (entries.length > MAX_FILES) throw refusal(tooManyFiles(), folder)
  entries.sort((left, right) => byCodePoint(left.name, right.name))

  const diagnostics: Diagnostic[] = []
  const attempt = <T>(entry: Dirent, step: () => T): T | undefined => {
    try {
      return step()
    } catch (cause) {
      const isGone = (cause as NodeJS.ErrnoException).code === 'ENOENT' && !isUndecodable(cause)
      // A file that went after the listing is simply no longer part of the program.
      if (isGone && !entry.isSymbolicLink()) return undefined
      diagnostics.push(diagnoseFile(isGone ? brokenLink() : unreadable(cause), entry.name))
      return undefined
    }
  }

  let total = 0
  const found: [entry: Dirent, path: string][] = []
  for (const entry of entries) {
    const named = join(folder, entry.name)
    beforeRead(named)
    const path = entry.isSymbolicLink() ? attempt(entry, () => followLinks(named)) : named
    if (path === undefined) continue
    if (path !== named) beforeRead(path)
    const stats = attempt(entry, () => statSync(path))
    if (!stats?.isFile()) continue
    if (stats.size > MAX_FILE_SIZE) diagnostics.push(diagnoseFile(fileTooLarge(), entry.name))
    total += stats.size
    found.push([entry, path])
  }
  throwIfErrors(diagnostics)
  if (total > MAX_FOLDER_SIZE) throw refusal(folderTooLarge(), folder)

  const files: Record<string, string> = {}
  for (const [entry, path] of found) {
    const text = attempt(entry, () => decodeText(readFileSync(path)))
    if (text !== undefined) files[entry.name] = text
  }
  throwIfErrors(diagnostics)
  return files
}

function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch (cause) {
    throw refusal(unreadable(cause), folder)
  }
}
