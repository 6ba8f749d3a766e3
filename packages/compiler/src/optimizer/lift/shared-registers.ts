/**
 * Liveness, across the whole program, of the registers through which functions can pass values:
 * `temp`, which all share, and `this` and `that`, which a callee inherits. Compiled Jack passes
 * nothing through them, so there they all become variables.
 */
import { ENTRY, TEMP_COUNT } from '@nandpack/core'
import type { Command } from '@nandpack/vm'
import type { VmFunction } from './functions.ts'

const ALL_TEMPS = (1 << TEMP_COUNT) - 1

/** Another function may read the temp's value, so it has to be in RAM. */
export const tempInRam = (index: number): number => 1 << index
/** This function reads the temp's value before its next call. */
export const tempInUse = (index: number): number => 1 << (TEMP_COUNT + index)
export const pointerInUse = (index: number): number => 1 << (2 * TEMP_COUNT + index)

export const POINTERS = pointerInUse(0) | pointerInUse(1)

const temps = (live: number): number => (live | (live >> TEMP_COUNT)) & ALL_TEMPS

/** For each function, the bits that are live after each of its commands. */
export type SharedRegisters = Map<VmFunction, Int32Array>

export function analyzeSharedRegisters(
  functions: Map<string, VmFunction>,
  hasBookFrame: (vmFunction: VmFunction) => boolean,
): SharedRegisters {
  const all = [...functions.values()]
  const liveAfter: SharedRegisters = new Map(
    all.map((one) => [one, new Int32Array(one.end - one.start)]),
  )
  const onReturn = new Map(all.map((one) => [one, one.name === ENTRY ? ALL_TEMPS : 0]))
  const onEntry = (one: VmFunction): number => (liveAfter.get(one) as Int32Array)[0]
  const due = new Set(all)

  const acrossCall = (callee: VmFunction | undefined, live: number): number => {
    if (!callee) return 0
    const known = onReturn.get(callee) as number
    if (temps(live) & ~known) due.add(callee)
    onReturn.set(callee, known | temps(live))
    return temps(onEntry(callee)) | ((onEntry(callee) | live) & POINTERS)
  }

  for (const current of due) {
    due.delete(current)
    const after = liveAfter.get(current) as Int32Array
    const wasOnEntry = after[0]
    // With the book's frame a pointer may reach the temps, and a test may read them at a final loop.
    const reachedByPointer = hasBookFrame(current) ? ALL_TEMPS : 0
    const readAtFinalLoop = current.name === ENTRY && current.loops > 0 ? ALL_TEMPS | POINTERS : 0
    const atLabels = new Map<string, number>()
    for (let isStable = false; !isStable; ) {
      isStable = true
      for (let index = current.end - 1, live = 0; index >= current.start; index--) {
        const command = current.commands[index]
        after[index - current.start] = live
        if (command.op === 'label') {
          live |= readAtFinalLoop
          isStable &&= current.loops === 0 || live === (atLabels.get(command.label) ?? 0)
          atLabels.set(command.label, live)
        } else if ('label' in command) {
          live = (command.op === 'goto' ? 0 : live) | (atLabels.get(command.label) ?? 0)
        } else if (command.op === 'call') {
          live = acrossCall(functions.get(command.name), live)
        } else if (command.op === 'return') {
          live = onReturn.get(current) as number
        } else if ('segment' in command) {
          live = acrossTransfer(command, live, reachedByPointer)
        }
      }
    }
    if (after[0] !== wasOnEntry) for (const caller of current.callers) due.add(caller)
  }
  return liveAfter
}

function acrossTransfer(
  { op, segment, index }: Extract<Command, { segment: unknown }>,
  live: number,
  reachedByPointer: number,
): number {
  if (segment === 'this' || segment === 'that') {
    return live | pointerInUse(segment === 'this' ? 0 : 1) | (op === 'push' ? reachedByPointer : 0)
  }
  if (segment !== 'temp' && segment !== 'pointer') return live
  const inUse = segment === 'temp' ? tempInUse(index) : pointerInUse(index)
  return op === 'push'
    ? live | inUse
    : live & ~(inUse | (segment === 'temp' ? tempInRam(index) : 0))
}
