import type { Command, CommandRange } from '@nandpack/vm'

/** What following a function's jumps shows of its working stack. */
export interface Flow {
  /** The least depth before each command, and last at the end; undefined where unreachable. */
  depths: (number | undefined)[]
  /** Whether some command is reached at more than one depth. */
  varies: boolean
  /** Whether the frame and the working stack may share words: by underflow, or an undeclared `local`. */
  overlapsStack: boolean
}

/** A loop that pops more than it pushes would lower the depths on every iteration. */
const MOST_REVISITS = 64

export function labelIndexes(commands: Command[], range: CommandRange): Map<string, number> {
  const indexes = new Map<string, number>()
  for (let index = range.start; index < range.end; index++) {
    const command = commands[index]
    if (command.op === 'label') indexes.set(command.label, index)
  }
  return indexes
}

function popsOf(command: Command): number {
  switch (command.op) {
    case 'push':
    case 'label':
    case 'goto':
    case 'function':
      return 0
    case 'call':
      return command.count
    case 'pop':
    case 'if-goto':
    case 'return':
    case 'neg':
    case 'not':
      return 1
    default:
      return 2
  }
}

const PUSHES_NOTHING = new Set(['pop', 'label', 'goto', 'if-goto', 'function', 'return'])

export function analyzeFlow(commands: Command[], range: CommandRange): Flow {
  const { start, end } = range
  const labels = labelIndexes(commands, range)
  const depths: Flow['depths'] = new Array(end - start + 1)
  const flow: Flow = { depths, varies: false, overlapsStack: false }
  const paths = [{ index: start, depth: 0 }]
  let revisits = 0
  for (let { index, depth } of paths) {
    for (let isRevisit = false; ; index++) {
      const known = depths[index - start]
      if (known !== undefined) {
        flow.varies ||= known !== depth
        if (known <= depth || flow.overlapsStack) break
        if (!isRevisit && ++revisits > MOST_REVISITS) flow.overlapsStack = true
        isRevisit = true
      }
      depths[index - start] = depth
      if (index === end) break
      const command = commands[index]
      depth -= popsOf(command)
      if (depth < 0 || isUndeclaredLocal(command, range)) flow.overlapsStack = true
      if (!PUSHES_NOTHING.has(command.op)) depth++
      if (command.op === 'goto' || command.op === 'if-goto') {
        paths.push({ index: labels.get(command.label) as number, depth })
      }
      if (command.op === 'goto' || command.op === 'return') break
    }
  }
  return flow
}

function isUndeclaredLocal(command: Command, { name, locals }: CommandRange): boolean {
  if (name === undefined || !('segment' in command)) return false
  return command.segment === 'local' && command.index >= locals
}
