import { posix } from 'node:path'
import { isCodeFile, isFolder, isScriptFile } from '@nandpack/builder'
import type { Vitest } from 'vitest/node'

/** A name that is both a changed file and a pattern. Vitest's globs skip all below a dot folder. */
const RUN_EVERYTHING = 'nandpack-program-changed'

/** Lets `vitest related` and `--changed` find the tests that a program's files bear on. */
export function relatePrograms(config: Vitest['config']): void {
  if (config.related) config.related.push(...config.related.filter(isInput).flatMap(foldersOf))
  else runEverythingIfAProgramChanged(config)
}

const isInput = (file: string): boolean => isCodeFile(file) || isScriptFile(file)

/** Vitest finds related tests through imports, which name a folder: a class's own, or its tests'. */
function foldersOf(file: string): string[] {
  const { dir, name } = posix.parse(file)
  return [dir, `${dir}/${name}Test`, `${dir}/${name}Test/${name}Diag`]
}

/** `--changed` asks git later, with no hook after it, so we look at the answer as it is stored. */
function runEverythingIfAProgramChanged(config: Vitest['config']): void {
  let related: string[] | undefined
  config.forceRerunTriggers.push(RUN_EVERYTHING)
  Object.defineProperty(config, 'related', {
    configurable: true,
    enumerable: true,
    get: () => related,
    set(files?: string[]): void {
      // To git, a link to a folder is one file, and so is a submodule.
      const isAffected = files?.some((file) => isInput(file) || isFolder(file))
      related = files && isAffected ? [...files, RUN_EVERYTHING] : files
    },
  })
}
