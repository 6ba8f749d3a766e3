/** The words for each mistake with the heap. */
import { counted, quote } from '@nandpack/core'
import type { MemoryMistake } from '@nandpack/emulator'
import { isOsName, lineOf, type Place } from './code.ts'
import type { Block, Trace } from './heap.ts'

/** The user's lines in a trace, from the innermost to the first that is more than a wrapper. */
export function userLines({ code, calls }: Trace): Place[] {
  const places = calls.flatMap(({ address }) => code.placeAt(address) ?? [])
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
  const names = trace.calls.flatMap(({ address }) => trace.code.functionAt(address) ?? [])
  return `by ${quote(names[1] ?? names[0])}`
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
