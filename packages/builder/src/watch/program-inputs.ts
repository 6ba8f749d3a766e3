import type { Dirent } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { isProgramFile, isSourceFile } from '@nandpack/compiler'
import { CompileError, isChipFile, type Options } from '@nandpack/core'
import { isSkippedFolder } from '../discovery.ts'
import { isCodeFile } from '../file-kinds.ts'
import { findPrograms } from '../find-programs.ts'
import { isFolder } from '../paths.ts'
import type { BeforeRead } from '../read-folder.ts'
import { foldersAbove, osFolderOf } from '../sources.ts'
import type { Inputs } from './inputs.ts'

/**
 * Notes the folders in which a new file would join the program at `path`. Give the result to
 * `readSources` as `beforeRead`, to note the files.
 */
export function noteProgram(inputs: Inputs, path: string, os?: Options['os']): BeforeRead {
  const absolute = resolve(path)
  const name = basename(absolute)
  const folder =
    (isCodeFile(name) || isChipFile(name)) && !isFolder(absolute) ? dirname(absolute) : absolute
  inputs.folder(folder, (entry) => isProgramFile(entry.name))
  const osFolder = osFolderOf(os)
  if (osFolder) inputs.folder(osFolder, (entry) => isSourceFile(entry.name))
  for (const above of foldersAbove(absolute, os)) {
    inputs.folder(above, (entry) => isSourceFile(entry.name))
  }
  return (file) => inputs.file(file)
}

/** `findPrograms`, with each folder that it searches noted. A missing `root` holds nothing. */
export function searchTree(
  inputs: Inputs,
  root: string,
  isWanted: (name: string) => boolean = isProgramFile,
): string[] {
  const matters = (entry: Dirent): boolean =>
    isWanted(entry.name) || !(entry.isFile() || isSkippedFolder(entry.name))
  if (!isFolder(root)) {
    inputs.folder(dirname(resolve(root)), ({ name }) => name === basename(root))
  }
  try {
    return findPrograms(root, isWanted, (folder) => inputs.folder(folder, matters))
  } catch (error) {
    if (error instanceof CompileError) return []
    throw error
  }
}
