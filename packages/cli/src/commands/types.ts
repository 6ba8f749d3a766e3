import { basename, resolve } from 'node:path'
import { declarePrograms, findPrograms, isCodeFile, isFolder, realPathOf } from '@nandpack/builder'
import { counted } from '@nandpack/core'
import { Refusal } from '../errors.ts'
import { programImports } from '../imports-in-scripts.ts'
import type { Invocation } from '../invocation.ts'
import { requirePaths } from '../programs.ts'
import { print, printJson, shortPath, showPath } from '../terminal.ts'

export default async function types({ paths, flags }: Invocation): Promise<boolean> {
  requirePaths(paths)
  const trees = paths.length > 0 ? paths : ['.']
  const programs = trees.flatMap((path) => findPrograms(path, isCodeFile))
  // A folder's name covers most imports of it, but not `#pong`, a query, or a folder elsewhere.
  const imports = await Promise.all(
    trees.filter(isFolder).map((path) => programImports(resolve(path), resolve())),
  )
  const specifiers = [
    ...programs.map((path) => `./${basename(path)}`),
    ...imports.flat().map(({ specifier }) => specifier),
  ]
  if (specifiers.length === 0) throw new Refusal('There is no program to declare')
  const file = declarePrograms('.', specifiers)
  if (!file)
    throw new Refusal('There is no node_modules folder, here or above, that can be written')
  const count = new Set([...programs.map(realPathOf), ...imports.flat().map(({ path }) => path)])
    .size
  if (flags.json) printJson({ file: shortPath(file), programs: count })
  else print(`Declared ${counted(count, 'program')} in ${showPath(file)}`)
  return true
}
