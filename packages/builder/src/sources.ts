import { existsSync, type Stats, statSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { isProgramFile, isSourceFile, placesAbove, withClassFromAbove } from '@nandpack/compiler'
import { isChipFile, type Options, stemOf } from '@nandpack/core'
import { belongsWithFile, builtFromFile } from './discovery.ts'
import { isCodeFile, isScriptFile } from './file-kinds.ts'
import { followLinks } from './paths.ts'
import { noOsClasses, notAProgram, refusal, unreadable } from './problems.ts'
import { type BeforeRead, readFolder } from './read-folder.ts'

/** A program as it stood on disk. */
export interface Sources {
  /** The folder's name, or the single file's without its extension. */
  name: string
  /** Absolute. Names in `files` and in diagnostics are relative to it. */
  folder: string
  files: Record<string, string>
  /** Only where the `os` option names a folder: its real path, and its classes. */
  osFolder?: string
  osFiles?: Record<string, string>
  /** The absolute paths of the files read, with the targets of symbolic links. */
  inputs: string[]
}

export interface ReadOptions extends Pick<Options, 'os'> {
  beforeRead?: BeforeRead
}

/** The folder that an `os` option names, if it names one. Relative to `base`. */
export function osFolderOf(os: Options['os'], base = '.'): string | undefined {
  return os === undefined || os === 'bundled' || os === 'none' ? undefined : resolve(base, os)
}

/**
 * Reads a folder's sources and scripts, or a single file `X.vm` with its `X.tst`, `XVME.tst`,
 * `X.cmp` and the `X.asm` that they load. A chip comes with its whole folder. Throws `CompileError`.
 */
export function readSources(path: string, { os, beforeRead }: ReadOptions = {}): Sources {
  const inputs: string[] = []
  const note: BeforeRead = (input) => {
    beforeRead?.(input)
    inputs.push(input)
  }
  const absolute = resolve(path)
  const stats = statsOf(path)
  const file = basename(absolute)
  const isFolder = stats.isDirectory()
  if (stats.isFile() && isChipFile(file)) {
    const folder = dirname(absolute)
    return { name: stemOf(file), folder, files: readFolder(folder, isProgramFile, note), inputs }
  }
  if (!isFolder && !(stats.isFile() && isCodeFile(file))) throw refusal(notAProgram(), path)

  const folder = isFolder ? absolute : dirname(absolute)
  const files = isFolder ? readProgramFolder(folder, os, note) : readSingleFile(absolute, note)
  return { name: isFolder ? file : stemOf(file), folder, files, ...readOs(os, note), inputs }
}

const namesOf = (folder: string): [string, string] => [basename(folder), basename(dirname(folder))]

/** The folders above `folder` that may hold the OS class that it tests. A watcher needs them too. */
export function foldersAbove(folder: string, os: Options['os']): string[] {
  const places = os === undefined ? placesAbove(...namesOf(folder)) : []
  return places.map((place) => resolve(folder, place))
}

function readProgramFolder(folder: string, os: Options['os'], note: BeforeRead): Sources['files'] {
  const files = readFolder(folder, isProgramFile, note)
  if (os !== undefined) return files
  return withClassFromAbove(namesOf(folder), files, (place, isWanted) =>
    readFolder(resolve(folder, place), isWanted, note),
  )
}

function readSingleFile(path: string, note: BeforeRead): Sources['files'] {
  const files = readFolder(dirname(path), belongsWith(path), note)
  if (!Object.keys(files).some(isScriptFile)) return files
  return { ...files, ...readFolder(dirname(path), builtFromFile(basename(path)), note) }
}

function statsOf(path: string): Stats {
  try {
    return statSync(path)
  } catch (cause) {
    throw refusal(unreadable(cause), path)
  }
}

function belongsWith(path: string): (name: string) => boolean {
  // On a disk that ignores letter case, the path as typed may differ from the listing.
  const names = [basename(path), basename(followLinks(path))]
  return belongsWithFile(names[0].toLowerCase() === names[1].toLowerCase() ? names[1] : names[0])
}

function readOs(os: Options['os'], note: BeforeRead): Pick<Sources, 'osFolder' | 'osFiles'> {
  const named = osFolderOf(os)
  if (named === undefined) return {}
  if (existsSync(named)) {
    const osFolder = followLinks(named)
    const osFiles = readFolder(osFolder, isSourceFile, note)
    if (Object.keys(osFiles).length > 0) return { osFolder, osFiles }
  }
  throw refusal(noOsClasses(named), 'options')
}
