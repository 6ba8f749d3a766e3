/** Tests read the frame of `Sys.init` at its final loop, so there it is written out as the book's. */
import { FRAME_SIZE, LCL, STACK_BASE, THAT } from '@nandpack/core'
import type { Source } from '../../codegen/code.ts'
import { AT_ARG, AT_LCL, AT_SP, AT_THAT, AT_THIS } from '../../codegen/registers.ts'
import { DATA } from '../../codegen/word.ts'
import type { Expression } from '../../ir/expression.ts'
import { cell, constant } from '../../ir/node.ts'
import { type Assignment, assign } from '../../ir/procedure.ts'
import { labelIndexes } from '../../translator/flow.ts'
import type { VmFunction } from './functions.ts'

/** Where the bootstrap's call leaves LCL. */
export const ENTRY_FRAME = STACK_BASE + FRAME_SIZE

/** A loop that changes nothing, from its label to its jump back. */
export interface IdleLoop {
  first: number
  last: number
  labels: Set<string>
}

const LONGEST_IDLE_LOOP = 100

/** Undefined where the last loop does some work, as then there is no one moment to write the frame. */
export function idleLoopsOf(init: VmFunction): IdleLoop[] | undefined {
  const { commands, start, end, flow } = init
  const indexes = labelIndexes(commands, init)
  const loops: IdleLoop[] = []
  let isLastIdle = true
  for (let last = start; last < end; last++) {
    const command = commands[last]
    const first = 'label' in command ? (indexes.get(command.label) as number) : last
    if (first >= last || flow.depths[last - start] === undefined) continue
    const body = commands.slice(first, Math.min(last + 1, first + LONGEST_IDLE_LOOP))
    // Arithmetic could change a value that is on the stack throughout.
    const isHarmless = ({ op }: (typeof body)[number]): boolean =>
      flow.depths[first - start] === 0
        ? op !== 'pop' && op !== 'call'
        : op === 'label' || op === 'goto'
    isLastIdle = last - first < LONGEST_IDLE_LOOP && body.every(isHarmless)
    const labels = new Set(body.flatMap((one) => (one.op === 'label' ? one.label : [])))
    if (isLastIdle) loops.push({ first, last, labels })
  }
  return isLastIdle ? loops : undefined
}

/** Whether going from the command at `from` to the label enters an idle loop. */
export function entersIdleLoop(loops: IdleLoop[], from: number, label: string): boolean {
  return loops.some(({ first, last, labels }) => labels.has(label) && (from < first || from > last))
}

/** `words` are the locals and then the working stack. */
export function writeOutFrame(
  pointers: Expression[],
  words: Expression[],
  source: Source,
): Assignment[] {
  return [
    assign(cell(AT_THIS), pointers[0], source),
    assign(cell(AT_THAT), pointers[1], source),
    ...words.map((word, index) => assign(cell(DATA | (ENTRY_FRAME + index)), word, source)),
    assign(cell(AT_SP), constant(ENTRY_FRAME + words.length), source),
  ]
}

/** The rest of what the bootstrap's call would have left, for a `Sys.init` that starts the ROM. */
export function writeOutCall(source: Source): Assignment[] {
  const saved: Assignment[] = []
  for (let pointer = LCL; pointer <= THAT; pointer++) {
    saved.push(assign(cell(DATA | (STACK_BASE + pointer)), cell(DATA | pointer), source))
  }
  return [
    ...saved,
    assign(cell(AT_LCL), constant(ENTRY_FRAME), source),
    assign(cell(AT_ARG), constant(STACK_BASE), source),
  ]
}
