import { ACCESS_SIZE, Operand, ROM_SIZE, SPAN_SIZE } from '@nandpack/core'
import { OWN_FILE } from '../codegen/fragment.ts'
import { DATA, IMPORT, LABEL, STATIC } from '../codegen/word.ts'
import { JumpTable } from './jump-table.ts'
import type { Placed } from './layout.ts'

export interface Relocated {
  rom: Uint16Array
  operands: Uint8Array
  table?: JumpTable
}

export function relocate(placed: Placed[], statics: Map<number, number>[]): Relocated {
  const length = placed.reduce((sum, { fragment }) => sum + fragment.words.length, 0)
  const rom = new Uint16Array(length)
  const operands = new Uint8Array(length)
  const table = length > ROM_SIZE ? new JumpTable(placed, length) : undefined
  for (const { fragment, file, address, targets } of placed) {
    const { words } = fragment
    rom.set(words, address)
    if (table && fragment.tableStep !== undefined) rom[address + fragment.tableStep] = 1
    for (let offset = 0; offset < words.length; offset++) {
      const word = words[offset]
      if (word < DATA) continue
      const at = address + offset
      if (word < LABEL) {
        if (word >= STATIC) rom[at] = statics[file].get(word - STATIC) as number
        operands[at] = Operand.data
      } else {
        const target = word < IMPORT ? address + word - LABEL : targets[word - IMPORT]
        rom[at] = table ? table.indexOf(target) : target
        operands[at] = Operand.code
      }
    }
  }
  return { rom, operands, table }
}

export function relocateSpans(placed: Placed[]): Int32Array {
  const all = new Int32Array(placed.reduce((sum, { fragment }) => sum + fragment.spans.length, 0))
  let at = 0
  for (const { fragment, file, address } of placed) {
    all.set(fragment.spans, at)
    for (const end = at + fragment.spans.length; at < end; at += SPAN_SIZE) {
      all[at] += address
      if (all[at + 1] === OWN_FILE) all[at + 1] = file
    }
  }
  return all
}

export function relocateAccesses(placed: Placed[]): Int32Array {
  const all: number[] = []
  for (const { fragment, address } of placed) {
    const { accesses } = fragment
    for (let at = 0; at < accesses.length; at += ACCESS_SIZE) {
      all.push(address + accesses[at], accesses[at + 1])
    }
  }
  return new Int32Array(all)
}
