/** From how often each ROM word ran, in `none` or `standard`, to how often each VM command did. */
import { origins, type Program, stemOf } from '@nandpack/core'
import { type Command, splitFunctions } from '@nandpack/vm'

export interface Counts {
  /** By ROM address. */
  words: ArrayLike<number>
  /** By function. A loop may start at its first word, so that word does not tell. */
  calls: Map<string, number>
}

const isJump = ({ op }: Command): boolean => op === 'goto' || op === 'if-goto' || op === 'return'

export function commandCounts(
  program: Program,
  file: string,
  commands: Command[],
  { words, calls }: Counts,
): number[] {
  const ofOwnCode: (number | undefined)[] = []
  for (const origin of origins(program)) {
    if (origin.file === file) ofOwnCode[origin.command] ??= words[origin.address]
  }

  /** A command with no code of its own is fused into a later one, unless a jump or label ends that. */
  function ofFusedCode(from: number, end: number): number | undefined {
    for (let index = from; index < end; index++) {
      const isLast = isJump(commands[index]) || commands[index].op === 'label'
      if (isLast || ofOwnCode[index] !== undefined) return ofOwnCode[index]
    }
    return undefined
  }

  const counts: number[] = []
  for (const { name, start, end } of splitFunctions(commands)) {
    const atLabel = (label: string): number =>
      words[program.symbols[`${name ?? stemOf(file)}$${label}`]] ?? 0
    /** How often control came on from the command before, where no code says. */
    const fromBefore = (index: number): number => {
      const before = commands[index - 1]
      if (index === start || before.op === 'goto' || before.op === 'return') return 0
      // A test that is never true has no code. Nor has one that always skips a `goto`.
      const mayJump = ofOwnCode[index - 1] !== undefined || commands[index].op === 'goto'
      if (before.op !== 'if-goto' || !mayJump) return counts[index - 1]
      return Math.max(0, counts[index - 1] - atLabel(before.label))
    }
    for (let index = start; index < end; index++) {
      const command = commands[index]
      if (command.op === 'function') counts[index] = calls.get(command.name) ?? 0
      else if (command.op === 'label') counts[index] = atLabel(command.label)
      else counts[index] = ofFusedCode(index, end) ?? fromBefore(index)
    }
  }
  return counts
}
