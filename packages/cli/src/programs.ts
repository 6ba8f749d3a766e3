import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'
import {
  Builder,
  isCodeFile,
  isFolder,
  nameNotUtf8,
  readSources,
  realPathOf,
  type Sources,
} from '@nandpack/builder'
import { CompileError, diagnoseFile, isChipFile, quote, stemOf, suggest } from '@nandpack/core'
import { withinFolder } from './diagnostics.ts'
import { UsageError } from './errors.ts'
import { type Flags, withRemedy } from './invocation.ts'

export { DEFAULT_OUTPUT } from '@nandpack/builder'

export function createBuilder(flags: Flags): Builder {
  return new Builder({ cacheDir: flags['no-cache'] ? false : flags['cache-dir'] })
}

export function requirePaths(paths: string[]): void {
  const missing = paths.find((path) => !existsSync(path))
  if (missing === undefined) return
  // Node has put U+FFFD in place of the bytes that it could not decode.
  if (missing.includes('\uFFFD')) throw new CompileError([diagnoseFile(nameNotUtf8(), missing)])
  const parent = dirname(missing)
  const nearest = isFolder(parent) ? suggest(basename(missing), readdirSync(parent)) : undefined
  throw new UsageError(withRemedy(`There is no file or folder ${quote(missing)}`, nearest))
}

export function requirePrograms(paths: string[], { orChips = false } = {}): void {
  requirePaths(paths)
  const isTaken = (name: string): boolean => isCodeFile(name) || (orChips && isChipFile(name))
  const other = paths.find((path) => !isFolder(path) && !isTaken(basename(path)))
  if (other === undefined) return
  throw new UsageError(
    `Expected a folder, or a .vm, .jack, .nut, ${orChips ? '.hdl, ' : ''}.asm or .hack file, not ${quote(other)}`,
  )
}

/** Whether `path` is `folder` or lies below it. Both are absolute. */
export const isWithin = (folder: string, path: string): boolean =>
  join(path, sep).startsWith(join(folder, sep))

export const isSameFile = (left: string, right: string): boolean =>
  existsSync(left) && realPathOf(left) === realPathOf(right)

/** What is known of a program whose files cannot be read. A file is taken for its own code. */
export function unreadSources(path: string): Sources {
  const file = basename(path)
  return isFolder(path)
    ? { name: file, folder: path, files: {}, inputs: [] }
    : { name: stemOf(file), folder: dirname(path), files: { [file]: '' }, inputs: [] }
}

/** For a command that takes one program, and ends if it cannot be read. */
export function readProgram(path: string, { os }: Flags): Sources {
  return withinFolder(unreadSources(path).folder, () => readSources(path, { os }))
}
