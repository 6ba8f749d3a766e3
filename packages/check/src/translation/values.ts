import {
  HEAP_BASE,
  KBD,
  printable,
  SP,
  STACK_BASE,
  STATIC_BASE,
  TEMP,
  TEMP_COUNT,
} from '@nandpack/core'
import type { Finding } from './finding.ts'
import { when } from './pointers.ts'
import type { Point } from './reference-run.ts'
import { blame, type Runs } from './runs.ts'
import type { Static } from './statics.ts'

export function sharedStatics(one: Static, other: Static, fact: string): string {
  const files = printable(`${one.file} and ${other.file}`)
  return (
    `Statics are shared between files: \`static ${one.index}\` is one cell for ${files}. ${fact} ` +
    'Each file needs its own, named `File.index` after the file that the command is in.'
  )
}

export function compareStatics(runs: Runs, point: Point): Finding | undefined {
  const { reference, statics } = runs
  const expected = reference.vm.ram
  const actual = runs.translation.cpu.ram
  const lost = statics.lost(expected, actual)
  if (!lost) return undefined
  const { file, index, address, candidates } = lost
  const start = `${when(point)}, \`static ${index}\` of ${printable(file)}`
  for (const other of statics.namesakes(lost)) {
    const value = expected[other.address]
    const cell = candidates.find((candidate) => actual[candidate] === value)
    if (cell === undefined || !reference.stretch.stored.has(other.address)) continue
    const fact = `${start} is ${value} but should still be ${expected[address]}.`
    return blame(runs, 'statics-shared', point.running, cell, sharedStatics(lost, other, fact))
  }
  const cell = candidates.length === 1 ? candidates[0] : undefined
  const fact = cell
    ? `(RAM[${cell}]) is ${actual[cell]} but should be ${expected[address]}`
    : `should be ${expected[address]}, which no cell from 16 to 255 has kept`
  const message = `A static is wrong. ${start} ${fact}.${source(runs, address)}`
  return blame(runs, 'value-wrong', point.running, cell, message)
}

function source({ reference }: Runs, cell: number): string {
  const writer = reference.writers.get(cell)
  return writer
    ? ` That value comes from ${reference.describe(writer)}.`
    : ' The VM program has not written there.'
}

/** Of the cells that differ, the one that the VM program wrote first. */
function firstDifferentCell({ reference, translation }: Runs): number | undefined {
  const { vm, stretch, times } = reference
  const actual = translation.cpu.ram
  const age = (cell: number): number => times[cell] || Number.MAX_VALUE
  let first: number | undefined
  const compare = (cell: number): void => {
    if (actual[cell] === vm.ram[cell] || cell === KBD) return
    if (first === undefined || age(cell) < age(first)) first = cell
  }
  for (let cell = TEMP; cell < TEMP + TEMP_COUNT; cell++) if (times[cell] > 0) compare(cell)
  // Return addresses are each translator's own affair.
  for (let cell = STACK_BASE, call = 0; cell < vm.ram[SP]; cell++) {
    if (cell === vm.calls[call]?.frame) call++
    else compare(cell)
  }
  // Outside functions, scripts put the segments in what would be the free stack.
  const lowest = translation.activations.length > 0 ? HEAP_BASE : vm.ram[SP]
  for (const cell of stretch.stored.keys()) if (cell >= lowest) compare(cell)
  for (const cell of translation.trace.written.keys()) if (cell >= HEAP_BASE) compare(cell)
  return first
}

/** Compares `temp`, the stack, and what either run has written to the heap or the screen. */
export function compareValues(runs: Runs, point: Point): Finding | undefined {
  const cell = firstDifferentCell(runs)
  if (cell === undefined) return undefined
  const { vm, stretch } = runs.reference
  const fact = `is ${runs.translation.cpu.ram[cell]} but should be ${vm.ram[cell]}.`
  const writes = runs.translation.trace.written.get(cell) ?? 0
  if (cell < STATIC_BASE && writes > (stretch.stored.get(cell) ?? 0)) {
    const message =
      `\`temp ${cell - TEMP}\` is overwritten. ${when(point)}, RAM[${cell}] ${fact} RAM[5] to ` +
      "RAM[12] belong to the VM program; a translator's own cells are R13, R14 and R15."
    return blame(runs, 'temp-overwritten', point.running, cell, message)
  }
  let what = `RAM[${cell}]`
  if (cell < STATIC_BASE) what = `\`temp ${cell - TEMP}\` (${what})`
  else if (point.kind === 'return' && cell === vm.ram[SP] - 1) what = `the result (${what})`
  else if (cell < vm.ram[SP]) what = `${what}, on the stack,`
  const message = `A value is wrong. ${when(point)}, ${what} ${fact}${source(runs, cell)}`
  return blame(runs, 'value-wrong', point.running, cell, message)
}
