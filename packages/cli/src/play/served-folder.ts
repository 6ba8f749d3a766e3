import { readdirSync, readFileSync } from 'node:fs'
import { basename, relative, resolve, sep } from 'node:path'
import {
  type Inputs,
  isChipFolder,
  isFolder,
  isScriptFile,
  isSkippedFolder,
  noteProgram,
  osFolderOf,
  readFolder,
  readSources,
  type Sources,
} from '@nandpack/builder'
import { isProgramFile } from '@nandpack/compiler'
import {
  CompileError,
  diagnoseFile,
  isChipFile,
  type Options,
  resolveOptions,
} from '@nandpack/core'
import { scriptsThatLoad, withNamedFiles } from '@nandpack/scripts'
import { attempt } from '../diagnostics.ts'
import { linkNotServed } from '../problems.ts'

/** A link named `Main.vm` must not make some other kind of file public. */
function refuseOtherFiles(path: string): void {
  if (isProgramFile(basename(path))) return
  throw new CompileError([diagnoseFile(linkNotServed(), 'folder')])
}

/** Notes each file of a program for the watcher, and refuses any that is not to be served. */
function guardedReads(inputs: Inputs, path: string, os: Options['os']): (file: string) => void {
  const noteFile = noteProgram(inputs, path, os)
  return (file): void => {
    noteFile(file)
    refuseOtherFiles(file)
  }
}

/** The bytes of the files that their text would not give back, for the page's zip. */
function unusualBytes({ folder, files }: Sources): Record<string, string> {
  const base64: Record<string, string> = {}
  for (const [name, text] of Object.entries(files)) {
    try {
      const bytes = readFileSync(resolve(folder, name))
      if (!bytes.equals(Buffer.from(text))) base64[name] = bytes.toString('base64')
    } catch {
      // It has gone since it was read, and the watcher is about to say so.
    }
  }
  return base64
}

/** What a script names is given out only from `root` and the folders that a search of it enters. */
function readWithScripts(root: string, path: string, inputs: Inputs, os: Options['os']): Sources {
  const beforeRead = guardedReads(inputs, path, os)
  const sources = readSources(path, { os, beforeRead })
  const read = (place: string, isWanted: (name: string) => boolean): Sources['files'] => {
    const folder = resolve(sources.folder, place)
    const steps = relative(root, folder)
    if (resolve(steps) === steps || steps.split(sep).some(isSkippedFolder)) return {}
    inputs.folder(folder, ({ name }) => isWanted(name))
    return isFolder(folder) ? readFolder(folder, isWanted, beforeRead) : {}
  }
  const scripts =
    path === sources.folder ? {} : scriptsThatLoad(basename(path), read('', isScriptFile))
  return { ...sources, files: withNamedFiles({ ...scripts, ...sources.files }, read) }
}

/** The program at `path`, in the shape of the page's `Folder`. */
export function readServedFolder(
  root: string,
  path: string,
  given: Options,
  inputs: Inputs,
): object {
  const { os } = given
  // `os` stays unset where it was, since a folder such as MathTest then tests the user's class.
  const options = { ...resolveOptions(given), os: osFolderOf(os) ? 'folder' : os }
  const sources = attempt(() => readWithScripts(root, path, inputs, os))
  if (sources instanceof CompileError) {
    const diagnostics = sources.diagnostics.map((found) => ({
      ...found,
      file: basename(found.file),
    }))
    return { files: {}, options, diagnostics }
  }
  const base64 = unusualBytes(sources)
  const { files, osFiles } = sources
  return { files, options, osFiles, ...(Object.keys(base64).length > 0 && { base64 }) }
}

export function holdsChips(path: string): boolean {
  try {
    return isChipFolder(readdirSync(path))
  } catch {
    // It is a single file, or a folder whose opening says why it cannot be read.
    return false
  }
}

/** None where the folder cannot be read. Opening it in the page says why. */
export function readChips(folder: string, inputs: Inputs): Sources['files'] {
  const files = attempt(() => readFolder(folder, isChipFile, guardedReads(inputs, folder, 'none')))
  return files instanceof CompileError ? {} : files
}
