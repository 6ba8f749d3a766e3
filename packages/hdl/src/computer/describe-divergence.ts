import { disassemble, grouped, type Program, printable } from '@nandpack/core'
import type { Divergence, Write } from './lockstep.ts'

const writesOf = (writes: Write[]): string =>
  writes.map(({ address, value }) => `${value} to RAM[${address}]`).join(' and ') || 'nothing'

/** Which instruction it was, and what the user's computer made of it. */
export function describeDivergence({ rom }: Pick<Program, 'rom'>, divergence: Divergence): string {
  const { cycle, address, a, d } = divergence
  const word = rom[address]
  const instruction = printable(disassemble(word) ?? word.toString(2))
  const result =
    divergence.what === 'write'
      ? `It should write ${writesOf(divergence.expected)}, and writes ${writesOf(divergence.actual)}`
      : `After it, ${divergence.what} should be ${divergence.expected}, and is ${divergence.actual}`
  const place = `\`${instruction}\` at ROM[${address}], with A = ${a} and D = ${d}`
  return `Your computer first differs from ours at instruction ${grouped(cycle + 1)}: ${place}. ${result}.`
}
