import { cellsFromScript } from '@nandpack/check'
import { SP, STACK_BASE } from '@nandpack/core'
import type { Machine } from '@nandpack/harness'

/**
 * Sets the cells that the folder's script sets before it runs, as a program with no bootstrap
 * needs. VM code with no script gets an empty stack.
 */
export function setUp(machine: Machine): void {
  const { files, functions } = machine.program
  const bare = functions.length > 0 ? [[SP, STACK_BASE]] : []
  for (const [address, value] of cellsFromScript(files) ?? bare) machine.poke(address, value)
}
