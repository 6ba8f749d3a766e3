import { resolve } from 'node:path'
import { Watcher } from '@nandpack/builder'
import type { Invocation } from '../invocation.ts'
import { DEFAULT_OUTPUT, requirePrograms } from '../programs.ts'
import { Rebuilder } from '../rebuilder.ts'
import { errorColors, printError } from '../terminal.ts'
import { watchProgramList } from '../watch-programs.ts'

export default async function watch(invocation: Invocation): Promise<boolean> {
  requirePrograms(invocation.paths, { orChips: true })
  const roots = invocation.paths.map((path) => resolve(path))
  const output = resolve(DEFAULT_OUTPUT)
  const isOutput = (path: string): boolean => path === output && !roots.includes(output)
  const watcher = new Watcher({ keepAlive: true })
  const rebuilder = new Rebuilder(invocation, watcher)
  watchProgramList(watcher, { roots }, (paths) =>
    rebuilder.follow(paths.filter((path) => !isOutput(path))),
  )
  printError(errorColors.dim('Watching for changes. Ctrl-C stops.'))
  return true
}
