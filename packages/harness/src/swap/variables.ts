import { staticAddresses } from '@nandpack/compiler'
import { type Declaration, MAX_STATICS, type Program, STATIC_BASE, stemOf } from '@nandpack/core'

/**
 * For each of the new variables, the index of the old one whose value it takes, or -1. That is the
 * one of the same name or, where a name was replaced in its place, that one.
 */
export function sources(was: Declaration[], now: Declaration[]): number[] {
  const [before, after] = [was, now].map((declared) => declared.map(({ name }) => name))
  return after.map((name, index) => {
    if (before.includes(name)) return before.indexOf(name)
    return before.length === after.length && !after.includes(before[index]) ? index : -1
  })
}

export const sameOrRenamed = (before: Declaration[], after: Declaration[]): boolean =>
  before.length === after.length && sources(before, after).every((from, index) => from === index)

/** For the address of each static of `after` that is not new, the address that it had. */
export function staticSources(before: Program, after: Program): Map<number, number> {
  const moves = new Map<number, number>()
  const oldAddresses = staticAddresses(before)
  staticAddresses(after).forEach((addresses, file) => {
    const stem = stemOf(after.sourceMap.files[file])
    const old = before.sourceMap.files.findIndex((name) => stemOf(name) === stem)
    if (old < 0) return
    const [was, now] = [before.classes?.[old].statics, after.classes?.[file].statics]
    const from = was && now && sources(was, now)
    for (const [index, address] of addresses) {
      const oldAddress = oldAddresses[old].get(from?.[index] ?? index)
      if (oldAddress !== undefined) moves.set(address, oldAddress)
    }
  })
  return moves
}

/** The values of `after`'s statics, from address 16. One that is new is 0. */
export function moveStatics(before: Program, after: Program, ram: Int32Array): Int32Array {
  const moved = new Int32Array(MAX_STATICS)
  for (const [address, old] of staticSources(before, after)) moved[address - STATIC_BASE] = ram[old]
  return moved
}
