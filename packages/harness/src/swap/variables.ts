import { modulesOf, staticAddresses } from '@nandpack/compiler'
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

/** The values of `after`'s statics, from address 16. One that is new is 0. */
export function moveStatics(before: Program, after: Program, ram: Int32Array): Int32Array {
  const moved = new Int32Array(MAX_STATICS)
  const [oldModules, oldAddresses] = [modulesOf(before), staticAddresses(before)]
  staticAddresses(after).forEach((addresses, file) => {
    const { source, names } = modulesOf(after)[file]
    const old = oldModules.findIndex((module) => stemOf(module.source.name) === stemOf(source.name))
    if (old < 0) return
    const oldNames = oldModules[old].names
    const from = names && oldNames && sources(oldNames.statics, names.statics)
    for (const [index, address] of addresses) {
      const oldAddress = oldAddresses[old].get(from?.[index] ?? index)
      if (oldAddress !== undefined) moved[address - STATIC_BASE] = ram[oldAddress]
    }
  })
  return moved
}
