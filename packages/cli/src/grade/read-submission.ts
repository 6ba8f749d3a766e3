import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { decodeText, isSkippedFolder } from '@nandpack/builder'
import { Submission, Unusable } from '@nandpack/check/grade'
import { byCodePoint, fileTooLarge, grouped, MAX_FILE_SIZE, quote } from '@nandpack/core'
import { causeOf, isSystemError, Refusal } from '../errors.ts'
import { entriesOf } from '../tool/tool-folders.ts'

const MAX_ENTRIES = 100_000

/** Links are not followed: one could lead to a model answer, or to another student's work. */
export function readSubmission(root: string): Submission {
  const paths: string[] = []
  const folders = ['']
  for (const folder of folders) {
    const entries = folder
      ? entriesOf(join(root, folder))
      : readdirSync(root, { withFileTypes: true })
    for (const entry of entries) {
      if (isSkippedFolder(entry.name)) continue
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`)
      else if (entry.isFile()) paths.push(folder + entry.name)
    }
    if (paths.length + folders.length > MAX_ENTRIES) {
      throw new Refusal(`The submission has over ${grouped(MAX_ENTRIES)} files and folders`)
    }
  }
  return new Submission(paths.sort(byCodePoint), (path) => readText(root, path))
}

function readText(root: string, path: string): string {
  const unreadable = (why: string): Unusable =>
    new Unusable('file-unreadable', `${quote(path)}: ${why}`)
  try {
    if (statSync(join(root, path)).size > MAX_FILE_SIZE) throw unreadable(fileTooLarge().message)
    return decodeText(readFileSync(join(root, path)))
  } catch (error) {
    throw isSystemError(error) ? unreadable(causeOf(error)) : error
  }
}
