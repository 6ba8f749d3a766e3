// Node lists a name that is not UTF-8 with U+FFFD for its bad bytes, and then finds no such file.
import { readdirSync } from 'node:fs'
import { basename, dirname, sep } from 'node:path'
import { isSkippedFolder } from './discovery.ts'

export function isUndecodable(cause: unknown): boolean {
  const { code, path } = cause as NodeJS.ErrnoException
  return code === 'ENOENT' && path !== undefined && path.includes('\uFFFD')
}

/** Whether a wanted file may lie below a folder that can be reached only by its name's bytes. */
export function mayHold(folder: string, isWanted: (name: string) => boolean): boolean {
  const search = (path: Buffer, only?: string): boolean =>
    readdirSync(path, { withFileTypes: true, encoding: 'buffer' }).some((entry) => {
      const name = entry.name.toString()
      if (only !== undefined && name !== only) return false
      if (!entry.isDirectory()) return isWanted(name)
      return !isSkippedFolder(name) && search(Buffer.concat([path, Buffer.from(sep), entry.name]))
    })
  try {
    return search(Buffer.from(dirname(folder)), basename(folder))
  } catch {
    return true
  }
}
