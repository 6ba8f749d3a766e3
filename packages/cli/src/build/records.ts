// A .hack file has no room for a comment, so what we wrote is noted in a hidden folder beside it.
// Each file has a record of its own, so that builds which share a folder can run at the same time.
import { hash } from 'node:crypto'
import { readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isFolder, isReplaceable } from '@nandpack/builder'
import { stemOf } from '@nandpack/core'
import { changing, replaceFile } from '../output.ts'

const RECORDS = '.nandpack'

interface FileRecord {
  program: string
  sha256: string
}

const recordPath = (path: string): string => join(dirname(path), RECORDS, `${basename(path)}.json`)

/** Git on Windows changes the line ends of an output that was committed. That is no edit. */
const digestOf = (text: string): string => hash('sha256', text.replaceAll('\r\n', '\n'))

/** A record that is missing or damaged vouches for nothing. */
function recordOf(path: string): Partial<FileRecord> {
  try {
    return { ...JSON.parse(readFileSync(recordPath(path), 'utf8')) }
  } catch {
    return {}
  }
}

/** Whether `path` is free, or holds what we last wrote there, or holds `text` already. */
export function mayWrite(path: string, text: string): boolean {
  return isReplaceable(path, (present) => {
    const digest = digestOf(present.toString())
    return digest === recordOf(path).sha256 || digest === digestOf(text)
  })
}

/** Whether we wrote `path` for this program, and nobody has changed it since. */
export function isOutputOf(program: string, path: string): boolean {
  const record = recordOf(path)
  if (record.program !== program) return false
  return isReplaceable(path, (present) => digestOf(present.toString()) === record.sha256)
}

/** The files of a folder that have a record. */
export function recordedIn(folder: string): string[] {
  const records = join(folder, RECORDS)
  const names = isFolder(records) ? changing(records, () => readdirSync(records)) : []
  return names.map((name) => join(folder, stemOf(name)))
}

export function writeRecorded(program: string, path: string, text: string): void {
  const record: FileRecord = { program, sha256: digestOf(text) }
  replaceFile(path, text)
  replaceFile(recordPath(path), `${JSON.stringify(record)}\n`)
}

export function removeRecorded(path: string): void {
  changing(path, () => {
    for (const file of [path, recordPath(path)]) rmSync(file, { force: true })
  })
  try {
    rmdirSync(join(dirname(path), RECORDS))
  } catch {
    // Other files have records there.
  }
}
