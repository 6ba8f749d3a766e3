import { type Access, isOsFile } from '@nandpack/core'

export const HEAP_FUNCTIONS = ['Memory.alloc', 'Memory.deAlloc', 'Memory.init']

const MEMORY_API = [...HEAP_FUNCTIONS, 'Memory.peek', 'Memory.poke']

/** Whether a call enters a `Memory` class by a function that the book does not give it. */
export const isOwnEntry = (caller: string, callee: string): boolean =>
  callee.startsWith('Memory.') && !caller.startsWith('Memory.') && !MEMORY_API.includes(callee)

/**
 * Whether an access in this function is checked. `Memory` may touch any word. So may the bundled
 * OS through its own arrays, though it can still be handed a null or disposed string.
 */
export function isChecked({ kind }: Access, functionName: string, file: string): boolean {
  if (functionName.startsWith('Memory.')) return kind === 'return'
  return kind === 'field' || !isOsFile(file)
}
