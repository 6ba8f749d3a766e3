import { basename, dirname, join } from 'node:path'
import { findPrograms, isFolder, readFolder } from '@nandpack/builder'
import { FORMATS, type UserProgram, type WorkKind } from '@nandpack/check'
import { isProgramFile } from '@nandpack/compiler'
import { extensionOf, quote, stemOf } from '@nandpack/core'
import { withinFolder } from '../diagnostics.ts'
import { UsageError } from '../errors.ts'
import { requirePaths } from '../programs.ts'
import { shortPath } from '../terminal.ts'

export interface FoundProgram extends UserProgram {
  folder: string
  /** Of the files that the tool reads. Its output may have the name of another file here. */
  extension: string
}

export const extensionFor = (kind: WorkKind): string =>
  kind === 'os' ? '.jack' : FORMATS[kind].reads

/** The programs at or below the paths that this kind of work can be tested with. */
export function programsFor(kind: WorkKind, paths: string[]): FoundProgram[] {
  requirePaths(paths)
  const extension = extensionFor(kind)
  const isSource = (name: string): boolean => extensionOf(name) === extension
  const places = paths.flatMap((path) => {
    const found = isFolder(path) || isSource(path) ? findPrograms(path, isSource) : []
    if (found.length > 0) return found
    throw new UsageError(`Expected ${extension} files for your ${kind} at or below ${quote(path)}`)
  })
  return [...new Set(places)].flatMap((place) => {
    const isFile = !isFolder(place)
    const folder = isFile ? dirname(place) : place
    // A class runs only with the others of its folder.
    const isAlone = isFile && kind !== 'compiler'
    const isWanted = (name: string): boolean =>
      isAlone && isSource(name) ? name === basename(place) : isProgramFile(name)
    const files = withinFolder(folder, () => readFolder(folder, isWanted, () => {}))
    if (kind !== 'assembler') {
      return {
        name: isAlone ? stemOf(place) : basename(folder),
        path: shortPath(place),
        folder,
        extension,
        files,
      }
    }
    return Object.keys(files)
      .filter(isSource)
      .map((file) => ({
        name: stemOf(file),
        path: shortPath(join(folder, file)),
        folder,
        extension,
        files: { [file]: files[file] },
      }))
  })
}
