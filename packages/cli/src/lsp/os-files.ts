import { chmodSync, existsSync, mkdtempSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { defaultCacheFolder, makeFolder, writeAtomically } from '@nandpack/builder'
import { version } from '../../../../package.json'

const READ_ONLY = 0o444
const FOLDER_NAME = 'nandpack-os'

/** Every editor can open a file, but few a text that a server supplies. So the OS is written out. */
export class OsFiles {
  #folder: string | undefined

  /** The path of a read-only file that has this text. */
  pathOf(name: string, text: string): string {
    const cache = defaultCacheFolder()
    try {
      this.#folder ??= cache ? join(cache, `${FOLDER_NAME}-${version}`) : temporaryFolder()
      return write(join(this.#folder, name), text)
    } catch {
      // The cache cannot be written.
      this.#folder = temporaryFolder()
      return write(join(this.#folder, name), text)
    }
  }
}

/** It may have been written in an earlier run, and reopened by the editor. */
export const isOsCopy = (path: string): boolean =>
  new RegExp(`^${FOLDER_NAME}-(\\d+\\.\\d+\\.\\d+|tmp-)`).test(basename(dirname(path)))

const temporaryFolder = (): string => mkdtempSync(join(tmpdir(), `${FOLDER_NAME}-tmp-`))

function write(path: string, text: string): string {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return path
  makeFolder(dirname(path), 0o700)
  writeAtomically(path, text)
  chmodSync(path, READ_ONLY)
  return path
}
