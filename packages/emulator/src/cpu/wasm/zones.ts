import { HEAP_BASE, KBD, STACK_BASE } from '@nandpack/core'

/**
 * RAM is cut into zones, each a bit. An instruction nearly always keeps to the zones that it has
 * used so far, and pointers into different zones cannot be aliases.
 */
export const Zone = { statics: 1, stack: 2, heap: 4, keyboard: 8, any: 15 } as const

export function zoneOf(address: number): number {
  if (address < HEAP_BASE) return address < STACK_BASE ? Zone.statics : Zone.stack
  return address < KBD ? Zone.heap : Zone.keyboard
}

const STARTS = [0, STACK_BASE, HEAP_BASE, KBD, KBD + 1]

export const firstCellOf = (zones: number): number => STARTS[31 - Math.clz32(zones & -zones)]
export const lastCellOf = (zones: number): number => STARTS[32 - Math.clz32(zones)] - 1

/** With the zones that lie between them, since a guard checks one range. */
export const filledIn = (zones: number): number =>
  (1 << (32 - Math.clz32(zones))) - (zones & -zones)
