/** The words for each mistake with the heap. */
import { counted, isOsFile, quote } from '@nandpack/core'
import type { MemoryMistake } from '@nandpack/emulator'
import { isOsName, lineOf, type Place } from './code.ts'
import type { Block, Trace } from './heap.ts'

const placesOf = ({ code, calls }: Trace): Place[] =>
  calls.flatMap(({ address }) => code.placeAt(address) ?? [])

/** The user's lines in a trace, from the innermost to the first that is more than a wrapper. */
export function userLines(trace: Trace): Place[] {
  const places = placesOf(trace)
  const first = places.findIndex((place) => !isOsName(place.function))
  if (first < 0) return []
  const [place, caller] = places.slice(first)
  const isWrapper = place.function.endsWith('.dispose') || (first === 1 && allocatesThis(place))
  return isWrapper && caller ? [place, caller] : [place]
}

function allocatesThis({ owner, command, function: name }: Place): boolean {
  const subroutine = owner?.subroutines.find((one) => one.name === name)
  // A constructor's commands open with `function`, `push constant` and this call.
  return subroutine?.objectSize !== undefined && command === subroutine.start + 2
}

function where(trace: Trace): string {
  const [place, caller] = userLines(trace)
  if (place) return `at ${lineOf(place)}${caller ? ` (called at ${lineOf(caller)})` : ''}`
  // An OS class asked for it for its own ends, as `Screen.init` does for a table.
  const places = placesOf(trace)
  const asker = places.find((one) => !/^(Memory|Array)\./.test(one.function)) ?? places.at(-1)
  if (asker && !isOsFile(asker.file)) return `at ${lineOf(asker)}`
  return `by ${quote(asker?.function ?? 'Memory')}`
}

function story({ size, allocated, freed }: Block): string {
  const end = freed ? ` and disposed of ${where(freed)}` : ''
  return `a block of ${counted(size, 'word')}, allocated ${where(allocated)}${end}`
}

export function outOfBounds(what: string, block: Block, address: number): MemoryMistake {
  const side = address < block.start ? 'before the start' : 'past the end'
  return { kind: 'out-of-bounds', message: `${what} ${side} of ${story(block)}` }
}

export function useAfterDispose(what: string, block: Block): MemoryMistake {
  return { kind: 'use-after-dispose', message: `${what} after \`dispose\`, in ${story(block)}` }
}

export function doubleDispose(block: Block): MemoryMistake {
  return { kind: 'double-dispose', message: `A second \`dispose\` of ${story(block)}` }
}

export function invalidDispose(address: number, holder: Block | undefined): MemoryMistake {
  const reason = holder
    ? `it is ${counted(address - holder.start, 'word')} into ${story(holder)}`
    : 'no allocated block starts there'
  const subject = address === 0 ? 'Null' : `Address ${address}`
  const message = `${subject} is disposed of, but was never allocated${address === 0 ? '' : `: ${reason}`}`
  return { kind: 'invalid-dispose', message }
}

export function overlappingBlocks({ start, size }: Block, live: Block): MemoryMistake {
  const message = `\`Memory.alloc(${size})\` returns ${start}, which overlaps ${story(live)} and still in use at ${live.start}`
  return { kind: 'overlapping-blocks', message }
}

export function outsideHeap(size: number, start: number): MemoryMistake {
  const message = `\`Memory.alloc(${size})\` returns ${start}, a block that is not within the heap, so the heap is full or its free list is not sound`
  return { kind: 'outside-heap', message }
}
