import {
  type FunctionInfo,
  functionAt,
  isAInstruction,
  JUMP_ALWAYS,
  jumpDestination,
  jumpOf,
  type Program,
} from '@nandpack/core'

/** More words than any path through the shared routines has. */
const LONGEST_ROUTINE = 200

/** Where the instruction at `address` may jump, if that is a fixed address. */
function targetOf(program: Program, address: number): number | undefined {
  const { rom } = program
  const isJump = !isAInstruction(rom[address]) && jumpOf(rom[address]) !== 0
  const isFixed = address > 0 && isAInstruction(rom[address - 1])
  return isJump && isFixed ? jumpDestination(program, rom[address - 1]) : undefined
}

/** The words from `start` until control leaves the shared routines, taking no conditional jump. */
function lengthOfRoutine(program: Program, start: number | undefined): number {
  let length = 0
  let address = start
  while (address !== undefined && length < LONGEST_ROUTINE) {
    if (functionAt(program, address)?.kind !== 'routine') break
    const word = program.rom[address]
    const leaves = !isAInstruction(word) && jumpOf(word) === JUMP_ALWAYS
    address = leaves ? targetOf(program, address) : address + 1
    length++
  }
  return length
}

/**
 * Adds to `cycles` what a function spent in shared routines, such as those of call and return. The
 * CPU counts that for the whole function, so it is shared out among the jumps that lead there.
 */
export function addSharedCycles(
  program: Program,
  { address: start, end }: FunctionInfo,
  own: number,
  cycles: Float64Array,
): void {
  const words = cycles.subarray(start, end)
  let shared = own - words.reduce((sum, count) => sum + count, 0)
  const weights = words.map((count, offset) =>
    count === 0 ? 0 : count * lengthOfRoutine(program, targetOf(program, start + offset)),
  )
  let weightLeft = weights.reduce((sum, weight) => sum + weight, 0)
  for (const [offset, weight] of weights.entries()) {
    if (weight === 0) continue
    const share = Math.round((shared * weight) / weightLeft)
    words[offset] += share
    shared -= share
    weightLeft -= weight
  }
}
