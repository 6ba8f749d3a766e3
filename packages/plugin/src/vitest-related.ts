import { isCodeFile, isFolder, isScriptFile } from '@nandpack/builder'
import { isChipFile } from '@nandpack/core'
import type { Vitest } from 'vitest/node'

/** A name that is both a changed file and a pattern. Vitest's globs skip all below a dot folder. */
const RUN_EVERYTHING = 'nandpack-program-changed'

/** To git, a link to a folder is one file, and so is a submodule. */
const mayBeOfProgram = (file: string): boolean =>
  isCodeFile(file) || isScriptFile(file) || isChipFile(file) || isFolder(file)

export function relatePrograms({ config, vcs }: Vitest): void {
  const goesByTimes = config.changed && config.experimental.vcsProvider === 'mtime'
  if (goesByTimes) takeProgramsForChanged(vcs)
  else runEverythingForAProgram(config)
}

/** What Vitest 5 gives to the provider of changed files. */
interface Recorded {
  resolver: { getDependencies(): Promise<{ file: string }[]> }
}

/** Vitest 5's `--sinceLastRun` goes by a folder's time, which a save in place does not change. */
function takeProgramsForChanged(vcs: Vitest['vcs']): void {
  const findChanged = vcs.findChangedFiles.bind(vcs)
  vcs.findChangedFiles = async (options) => {
    const imported = await (options as typeof options & Recorded).resolver.getDependencies()
    const programs = imported.map(({ file }) => file).filter(mayBeOfProgram)
    return [...(await findChanged(options)), ...programs]
  }
}

/**
 * Has `vitest related` and `--changed` run every test for a program's file. Vitest follows only
 * imports that name a file or folder on disk, so it would miss one with a query, a link or an OS.
 */
function runEverythingForAProgram(config: Vitest['config']): void {
  let related: string[] | undefined
  function set(files?: string[]): void {
    related = files?.some(mayBeOfProgram) ? [...files, RUN_EVERYTHING] : files
  }
  set(config.related)
  config.forceRerunTriggers.push(RUN_EVERYTHING)
  // `--changed` asks git later, with no hook after it, so we look at the answer as it is stored.
  Object.defineProperty(config, 'related', {
    configurable: true,
    enumerable: true,
    get: () => related,
    set,
  })
}
