import { cellsFromScript } from '@nandpack/check'
import { SP, STACK_BASE } from '@nandpack/core'
import type { Machine } from '@nandpack/harness'

/** A program that has not halted by now is taken to be one that runs on, as games do. */
export const MEASURED_CYCLES = 60_000_000

/**
 * Sets the cells that the folder's script sets before it runs, as a program with no bootstrap
 * needs. VM code with no script gets an empty stack. The user's own `inputs` go on top.
 */
export function setUp(machine: Machine, inputs: Iterable<[number, number]> = []): void {
  const { files, functions } = machine.program
  const bare = functions.length > 0 ? [[SP, STACK_BASE]] : []
  for (const [address, value] of [...(cellsFromScript(files) ?? bare), ...inputs])
    machine.poke(address, value)
}
