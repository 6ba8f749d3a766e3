import { formatListing } from '@nandpack/compiler'
import { functionAt, originAt, type Program } from '@nandpack/core'
import { Cpu } from '@nandpack/emulator'
import { play } from './play.ts'

const FUNCTIONS_SHOWN = 8

/** How often each ROM address runs in a play. */
export function countsOf(program: Program): Float64Array {
  const cpu = new Cpu(program)
  cpu.startProfile()
  play(program, cpu)
  return cpu.profile()?.counts as Float64Array
}

/** The functions with the most cycles of their own. Inlined code counts for its callee. */
export function hottestFunctions(program: Program, counts: Float64Array): string {
  const cycles = new Map<string, number>()
  counts.forEach((count, address) => {
    if (count === 0) return
    const inlined = program.sourceMap.inlinedCalls[originAt(program, address)?.inlinedCall ?? -1]
    const name = inlined?.callee ?? functionAt(program, address)?.name ?? '?'
    cycles.set(name, (cycles.get(name) ?? 0) + count)
  })
  const total = counts.reduce((sum, count) => sum + count)
  return [...cycles]
    .sort((a, b) => b[1] - a[1])
    .slice(0, FUNCTIONS_SHOWN)
    .map(([name, own]) => `${name} ${Math.round((100 * own) / total)}%`)
    .join(', ')
}

/** The listing, with each instruction's count before it. */
export function countedListing(program: Program, counts: Float64Array): string {
  return formatListing(program).replace(/^(?: *(\d+) )?.*$/gm, (line, address) => {
    const count = address === undefined ? '' : String(counts[address])
    return `${count.padStart(11)} ${line}`
  })
}
