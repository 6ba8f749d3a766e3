/** Judges one access against the heap's blocks. */
import { type Access, HEAP_BASE, isOsFile, quote, SCREEN, THIS } from '@nandpack/core'
import { type MemoryMistake, valueAt } from '@nandpack/emulator'
import { callsAt, locationOf, type Moment, nameOf } from './code.ts'
import type { Block, Heap } from './heap.ts'
import { doubleDispose, outOfBounds, useAfterDispose } from './heap-mistakes.ts'
import { done } from './null.ts'

export function accessMistake(
  heap: Heap,
  moment: Moment,
  access: Access,
  address: number,
  isWrite: boolean,
): MemoryMistake | undefined {
  const { code, ram, pc } = moment
  const { kind, variable, isFollowed, isBaseUnsure } = access
  const name = (): string => (variable ? nameOf(code.placeAt(pc), variable) : 'that')
  const gone = heap.danglingAt(address)
  if (gone && (isWrite || ram[address] !== gone.start)) heap.unmarkDangling(address)
  else if (gone && isFollowed) {
    if (isBeforeDispose(moment)) return doubleDispose(gone)
    return useAfterDispose(`${quote(name())} is used`, gone)
  }
  if (kind === 'variable' || !variable) return undefined

  const holder = heap.holderOf(address)
  let base = kind === 'field' ? ram[THIS] : valueAt(locationOf(code, pc, variable), ram)
  if (isBaseUnsure) {
    if (holder ? !holder.freed : address < HEAP_BASE || address >= SCREEN) return undefined
    // Compilers differ in whether they push the array or the index last.
    if (base < HEAP_BASE) base = address - base
  }
  // A pointer that is not a block's start may be meant to reach any block, as `a - 1` is.
  const block = heap.blocks.get(base) ?? (heap.holderOf(base) === holder ? holder : undefined)
  if (!block || (block === holder && !block.freed)) return undefined
  if (isBaseUnsure && Math.abs(address - base) >= HEAP_BASE) return undefined
  if (block.freed && kind === 'field' && !isWrite && isDisposingOf(moment, block)) return undefined

  // The fields of the bundled `String` mean nothing to its user.
  const field = isOsFile(code.placeAt(pc)?.file ?? '') ? 'A string' : `The field ${quote(name())}`
  const subject = kind === 'field' ? field : quote(`${name()}[${address - base}]`)
  const what = `${subject} is ${done(isWrite)}`
  if (!block.freed) return outOfBounds(what, block, address)
  const [current] = callsAt(moment, 1)
  const isAgain = current.self === block.start && code.functionAt(pc)?.endsWith('.dispose')
  return isAgain && !isDisposingOf(moment, block)
    ? doubleDispose(block)
    : useAfterDispose(what, block)
}

/** Whether a method of the block, which was under way when it was freed, has yet to return. */
function isDisposingOf(moment: Moment, { start, freed }: Block): boolean {
  const then = freed?.calls ?? []
  const now = callsAt(moment, then.length + 1)
  return now.some(({ lcl, self, address }, depth) => {
    const earlier = then.findIndex((call) => call.lcl === lcl && call.self === start)
    if (self !== start || earlier < 0) return false
    const { code } = moment
    const isSameFunction = code.functionAt(address) === code.functionAt(then[earlier].address)
    return isSameFunction && now[depth + 1]?.address === then[earlier + 1]?.address
  })
}

/** Whether the value that is being read goes straight to a `dispose`. */
function isBeforeDispose({ code, pc }: Moment): boolean {
  const place = code.placeAt(pc)
  const near = place?.owner?.commands.split('\n').slice(place.command, place.command + 2) ?? []
  return near.some((text) => /^\s*call \w+\.(dispose|deAlloc) /.test(text))
}
