/** Which code only passes the time: delays, halting, and loops that look for a key. */

import { labelIndexes } from '@nandpack/compiler'
import { type ClassInfo, type Program, type Subroutine, subroutinesOf } from '@nandpack/core'
import type { Command } from '@nandpack/vm'
import { commandsIn } from './commands.ts'

const DELAYS = ['Sys.wait', 'Sys.halt']
export const READ_KEY = 'Keyboard.keyPressed'

export interface Waiting {
  /** The delays, and the functions that nothing else calls. */
  functions: Set<string>
  /** For each file, which of its commands are in such a function or in a loop that polls. */
  commands: Map<string, Uint8Array>
}

const known = new WeakMap<Program, Waiting>()

export function waitingIn(program: Program): Waiting {
  const waiting = known.get(program) ?? findWaiting(program)
  known.set(program, waiting)
  return waiting
}

function findWaiting(program: Program): Waiting {
  const subroutines = [...subroutinesOf(program).values()]
  const functions = new Set(DELAYS)
  for (const name of functions) {
    for (const callee of subroutines.find((one) => one.name === name)?.callees ?? []) {
      const callers = subroutines.filter(({ callees }) => callees.includes(callee))
      const onlyWaits = callers.every((caller) => functions.has(caller.name))
      if (onlyWaits && callee !== 'Sys.error') functions.add(callee)
    }
  }
  const marksOf = (owner: ClassInfo): Uint8Array => {
    const commands = commandsIn(owner)
    const marks = new Uint8Array(commands.length)
    for (const subroutine of owner.subroutines) {
      const { name, start, end } = subroutine
      const ranges = functions.has(name) ? [[start, end]] : pollingLoops(commands, subroutine)
      for (const [from, to] of ranges) marks.fill(1, from, to)
    }
    return marks
  }
  const { classes = [], sourceMap } = program
  const commands = new Map(classes.map((owner, file) => [sourceMap.files[file], marksOf(owner)]))
  return { functions, commands }
}

/** Loops that read the keyboard, call nothing else but delays, and store to no array. */
function pollingLoops(commands: Command[], { name, start, end }: Subroutine): number[][] {
  const labels = labelIndexes(commands, { name, start, end, locals: 0 })
  const loops: number[][] = []
  for (let index = start; index < end; index++) {
    const command = commands[index]
    const head = 'label' in command ? (labels.get(command.label) ?? index) : index
    if (head >= index) continue
    const body = commands.slice(head, index)
    const calls = body.flatMap((one) => (one.op === 'call' ? [one.name] : []))
    const readsKey = calls.includes(READ_KEY) || (name.startsWith('Keyboard.') && readsArray(body))
    const onlyWaits = calls.every((callee) => callee === READ_KEY || DELAYS.includes(callee))
    const stores = body.some((one) => one.op === 'pop' && one.segment === 'that')
    if (readsKey && onlyWaits && !stores) loops.push([head, index + 1])
  }
  return loops
}

const readsArray = (commands: Command[]): boolean =>
  commands.some((one) => one.op === 'push' && one.segment === 'that')
