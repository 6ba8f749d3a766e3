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

/** A change to one of these is the user's, even if it comes while the tool runs. */
const SOURCE =
  /\.(py|[cm]?[jt]s|java|c|cc|cpp|h|hpp|cs|go|rs|rb|kt|scala|swift|hs|ml|lua|p[lm]|php|sh|exs?|zig|jack|vm)$/i
/** A file's time comes from a coarser clock than ours. */
const CLOCK_ERROR_MS = 20

/** When each file last changed. */
type Times = Map<string, number | undefined>

/** The files that a tool or OS may be made from, and the programs given for it. */
function noteWork(inputs: Inputs, kind: WorkKind, { paths, flags }: Invocation): Times {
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
  for (const file of new Set(files)) inputs.file(file)
  return new Map(files.map((file) => [file, statOf(file)?.ctimeMs]))
}

/** Checks now and after each save. A save calls off the check that is under way. */
export function watchWork(
  kind: WorkKind,
  invocation: Invocation,
  checkOnce: (signal: AbortSignal) => Promise<boolean>,
): void {
  let current: AbortController | undefined
  let [began, ended] = [0, 0]
  const start = async (): Promise<void> => {
    current?.abort()
    current = new AbortController()
    const { signal } = current
    began = Date.now() - CLOCK_ERROR_MS
    ended = Number.POSITIVE_INFINITY
    try {
      await checkOnce(signal)
    } catch (error) {
      if (!signal.aborted) printFailure(error)
    }
    if (signal.aborted) return
    ended = Date.now()
    printError(errorColors.dim('Watching for changes. Ctrl-C stops.\n'))
  }
  const command = kind === 'os' ? '' : (invocation.flags[kind] as string)
  const named = pathsNamedIn(command, process.cwd()).map(({ path }) => path)
  // A tool that keeps a log by its absolute path would otherwise start itself for ever.
  const mayBeByTool = (file: string, time = Date.now()): boolean =>
    time >= began &&
    time <= ended &&
    !SOURCE.test(file) &&
    !named.includes(file) &&
    !file.endsWith(extensionFor(kind))
  new Watcher({ keepAlive: true }).watch({
    read: (inputs) => noteWork(inputs, kind, invocation),
    onChange(times, before): void {
      const changed = [...times.keys(), ...before.keys()].filter(
        (file) => times.get(file) !== before.get(file),
      )
      if (changed.some((file) => !mayBeByTool(file, times.get(file)))) start()
    },
    settleMs: SETTLE_MS,
  })
  start()
}
