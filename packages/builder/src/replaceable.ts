import { lstatSync, readFileSync } from 'node:fs'
import { isListed } from './paths.ts'

/** In bytes. Nothing that we write is larger. */
const LARGEST_OUTPUT = 2 ** 30

/** Whether nothing would be lost with what is at `path`. A link or a folder is never ours. */
export function isReplaceable(path: string, isOurs: (present: Buffer) => boolean): boolean {
  if (!isListed(path)) return true
  try {
    const stats = lstatSync(path)
    if (!stats.isFile() || stats.size > LARGEST_OUTPUT) return false
    return stats.size === 0 || isOurs(readFileSync(path))
  } catch {
    // What cannot be read cannot be told for ours.
    return false
  }
}
