import { classOfFile, type Program } from '@nandpack/core'
import { commandsOf } from '@nandpack/vm'
import type { SourceLine } from '../types/run.ts'

export const WAIT = 'Sys.wait'

/** The bundled `Sys.wait` keeps time by itself, and any other may not. */
export const hasOwnWait = ({ files, osFiles = {} }: Program): boolean =>
  [files, osFiles].some((folder) => 'Sys.vm' in folder || 'Sys.jack' in folder)

/** The optimizer may leave no trace of a constant argument, so it is read from the call. */
export function constantWaitAt(program: Program, at?: SourceLine): number | undefined {
  const owner = classOfFile(program, at?.file)
  const commands = owner ? commandsOf(owner) : []
  const passed = commands.filter((_, index) => {
    const next = commands[index + 1]
    return next?.op === 'call' && next.name === WAIT && next.line === at?.line
  })
  const push = passed.length === 1 ? passed[0] : undefined
  return push?.op === 'push' && push.segment === 'constant' ? push.index : undefined
}
