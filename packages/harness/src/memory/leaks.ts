import { FRAME_SIZE, SP, STACK_BASE, STATIC_BASE, THIS } from '@nandpack/core'
import type { Leak } from '../types/run.ts'
import { callsAt, isOsName, lineOf, type Moment } from './code.ts'
import type { Block, Heap } from './heap.ts'
import { userLines } from './heap-mistakes.ts'

/** The blocks that nothing points at, by the user's line that allocated them, largest first. */
export function findLeaks(heap: Heap, moment: Moment, held: number[]): Leak[] {
  const reached = reachable(heap, moment, held)
  const byLine = new Map<string, Leak>()
  for (const block of heap.blocks.values()) {
    const place = block.freed || reached.has(block) ? undefined : userLines(block.allocated).at(-1)
    if (!place) continue
    const { file, line } = place
    const leak = byLine.get(lineOf(place)) ?? { file, line, blocks: 0, words: 0 }
    leak.blocks++
    leak.words += block.size
    byLine.set(lineOf(place), leak)
  }
  return [...byLine.values()].sort((x, y) => y.words - x.words || x.line - y.line)
}

/** Jack's types are loose, so any word that could be a pointer is taken for one. */
function reachable(heap: Heap, moment: Moment, held: number[]): Map<Block, boolean> {
  const { ram, code } = moment
  /** With whether it is the OS's, whose tables are full of numbers that look like addresses. */
  const reached = new Map<Block, boolean>()
  const follow = (word: number, isOs = false): void => {
    const block =
      heap.blocks.get(word) ??
      (isOs ? undefined : (heap.holderOf(word) ?? heap.blocks.get(word + 1)))
    if (block && !block.freed && !reached.has(block)) reached.set(block, isOs)
  }
  const owners = code.staticOwners
  for (const isOs of [false, true]) {
    owners.forEach((owner = '', at) => {
      if (owner !== 'Memory' && isOsName(owner) === isOs) follow(ram[STATIC_BASE + at], isOs)
    })
  }
  // Of a frame's saved words, only THIS can be a pointer that is still wanted.
  const saved = new Set(callsAt(moment).flatMap(({ lcl }) => [lcl - FRAME_SIZE, lcl - 1]))
  for (let cell = STACK_BASE; cell < ram[SP]; cell++) if (!saved.has(cell)) follow(ram[cell])
  for (const word of [ram[THIS], ...held]) follow(word)
  for (const [{ start, size }, isOs] of reached) {
    for (let cell = start; cell < start + size; cell++) follow(ram[cell], isOs)
  }
  return reached
}
