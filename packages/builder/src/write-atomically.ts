import { rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import stubbornFs from 'stubborn-fs'

/** Windows refuses a rename with `EPERM` while a virus scanner or an indexer has the file open. */
const RETRY_MS = 2000

/** Readers see the old file or the whole new one, even if we are killed or the disk fills. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  const unique = Math.random().toString(36).slice(2)
  const temporary = join(dirname(path), `.${basename(path)}.${unique}.tmp`)
  try {
    writeFileSync(temporary, data, { flag: 'wx' })
    stubbornFs.retry.renameSync({ timeout: RETRY_MS })(temporary, path)
  } catch (error) {
    rmSync(temporary, { force: true })
    throw error
  }
}
