/** A `Computer` has no outputs, so it is judged by how it runs a program. */
import {
  COMPUTATIONS,
  CompileError,
  DESTINATIONS,
  encode,
  KBD,
  SCREEN,
  seededFractions,
} from '@nandpack/core'
import { describeDivergence } from '../computer/describe-divergence.ts'
import { Lockstep } from '../computer/lockstep.ts'
import type { Chip } from '../design/design.ts'

const BLOCKS = 100
const ADDRESSES = [0, 1, 2, 0x1555, 0x2aaa, SCREEN - 1, SCREEN, 0x5555, KBD - 1]

/** Each block computes at some address, and then may jump over one instruction. */
function seededProgram(): Uint16Array {
  const fraction = seededFractions(1)
  const oneOf = (values: number[]): number => values[Math.floor(fraction() * values.length)]
  const [computations, fields] = [[...COMPUTATIONS.values()], [...DESTINATIONS.keys()]]
  const [d, increment] = ['D', 'D+1'].map((name) => COMPUTATIONS.get(name) as number)
  const rom: number[] = []
  for (let block = 0; block < BLOCKS; block++) {
    rom.push(oneOf(ADDRESSES), encode(oneOf(computations), oneOf(fields), 0))
    rom.push(
      rom.length + 3,
      encode(d, 0, oneOf(fields)),
      encode(increment, DESTINATIONS.indexOf('D'), 0),
    )
  }
  return Uint16Array.from(rom)
}

/** Undefined where its memories are not the built-in ones, which alone can be looked into. */
export function compareComputer(chip: Chip): { difference?: string } | undefined {
  const rom = seededProgram()
  try {
    const computer = new Lockstep(chip, rom)
    computer.run(rom.length)
    return { difference: computer.divergence && describeDivergence({ rom }, computer.divergence) }
  } catch (error) {
    if (error instanceof CompileError) return undefined
    throw error
  }
}
