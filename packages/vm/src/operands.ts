import { VARIABLE_SEGMENTS, type VariableRef } from '@nandpack/core'
import type { Command } from './command.ts'

/**
 * The index of the command that pushed the value which is `depth` below the top of the stack as
 * the command at `index` starts. Undefined where a jump may come between them.
 */
export function producerOf(commands: Command[], index: number, depth = 0): number | undefined {
  let above = depth
  for (let at = index - 1; at >= 0; at--) {
    const command = commands[at]
    const { op } = command
    if ('label' in command || op === 'function' || op === 'return') return undefined
    if (op === 'pop') above++
    else if (above === 0) return at
    else if (op === 'push') above--
    else if (op === 'call') above += command.count - 1
    else if (op !== 'neg' && op !== 'not') above++
  }
  return undefined
}

/** The variable that a `push` or `pop` names. */
export function variableOf(command: Command | undefined): VariableRef | undefined {
  if (!command || !('segment' in command)) return undefined
  const isVariable = (VARIABLE_SEGMENTS as readonly string[]).includes(command.segment)
  return isVariable ? (command as VariableRef) : undefined
}

/** Whether a command's result is a literal number or comes of arithmetic, and so is never `null`. */
export function givesNumber(command: Command): boolean {
  if (command.op === 'call') return command.name.startsWith('Math.')
  return command.op !== 'push' || (command.segment === 'constant' && !command.isNull)
}
