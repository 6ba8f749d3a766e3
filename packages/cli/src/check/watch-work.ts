import { join, resolve } from 'node:path'
import { type Inputs, isFolder, searchTree, statOf, Watcher } from '@nandpack/builder'
import type { WorkKind } from '@nandpack/check'
import { isSourceFile } from '@nandpack/compiler'
import { extensionOf } from '@nandpack/core'
import { printFailure } from '../diagnostics.ts'
import type { Invocation } from '../invocation.ts'
import { errorColors, printError } from '../terminal.ts'
import { entriesOf, listNearest, pathsNamedIn } from '../tool/tool-folders.ts'
import { extensionFor } from './programs.ts'

const MOST_WATCHED_ENTRIES = 2000
/** Lets a build finish writing its files. */
const SETTLE_MS = 20

/** Editors' leftovers, and files into which our own output may be going. */
const NOT_A_SOURCE = /^[.#]|~$|^(__pycache__|node_modules)$|\.(log|txt|out|jsonl?|tmp|sw.)$/

/** The files that a tool or OS may be made from, and the programs given for it. */
function noteWork(inputs: Inputs, kind: WorkKind, { paths, flags }: Invocation): string[] {
  const here = process.cwd()
  const named = kind === 'os' ? [] : pathsNamedIn(flags[kind] as string, here)
  // An interpreter's neighbours are not the user's sources.
  const folders = named.map(({ folder }) => folder).filter((folder) => !/[\\/]s?bin$/.test(folder))
  const sources =
    kind === 'os'
      ? listNearest([resolve(flags.os as string)], 0)
      : listNearest([...folders, here], MOST_WATCHED_ENTRIES)
  const files = named.map(({ path }) => path).filter((path) => !isFolder(path))
  const note = (folder: string, isWanted: (name: string) => boolean): void => {
    inputs.folder(folder, ({ name }) => isWanted(name))
    for (const entry of entriesOf(folder)) {
      if (!entry.isDirectory() && isWanted(entry.name)) files.push(join(folder, entry.name))
    }
  }
  for (const folder of sources.keys()) {
    note(folder, kind === 'os' ? isSourceFile : (name): boolean => !NOT_A_SOURCE.test(name))
  }
  const isInput = (name: string): boolean => extensionOf(name) === extensionFor(kind)
  for (const place of paths.flatMap((path) => searchTree(inputs, path, isInput))) {
    if (isFolder(place)) note(place, isInput)
    else files.push(place)
  }
  return [...new Set(files)].map((file) => {
    inputs.file(file)
    const stats = statOf(file)
    return `${file} ${stats?.size} ${stats?.mtimeMs}`
  })
}

/** Checks now and after each save. A save calls off the check that is under way. */
export function watchWork(
  kind: WorkKind,
  invocation: Invocation,
  checkOnce: (signal: AbortSignal) => Promise<boolean>,
): void {
  let current: AbortController | undefined
  const start = async (): Promise<void> => {
    current?.abort()
    current = new AbortController()
    const { signal } = current
    try {
      await checkOnce(signal)
    } catch (error) {
      if (signal.aborted) return
      printFailure(error)
    }
    printError(errorColors.dim('Watching for changes. Ctrl-C stops.\n'))
  }
  new Watcher({ keepAlive: true }).watch({
    read: (inputs) => noteWork(inputs, kind, invocation),
    onChange: start,
    settleMs: SETTLE_MS,
  })
  start()
}
