import {
  jumpDestination,
  Operand,
  type Origin,
  origins,
  type Program,
  type Trap,
} from '@nandpack/core'
import { constantWaitAt, hasOwnWait, type KeyboardOptions, WAIT } from '@nandpack/harness'

/** All that a shipped page holds of its program. The fields are listed, so that no other can leak. */
export interface Cartridge
  extends Pick<Program, 'rom' | 'jumpTable' | 'stackLimit'>,
    KeyboardOptions {
  traps: Exclude<Trap, { kind: 'sys-error' }>[]
  /** Only where the program has its own `Sys.wait`, which may not keep time. */
  wait?: OwnWait
}

export interface OwnWait {
  address: number
  /** Where optimised code has the argument. Without this, the call has the book's frame. */
  cell?: number | null
  /** For a `cell` of null, what the code from `address` up to `end` passes. */
  constants?: [address: number, end: number, milliseconds: number][]
}

export function cartridgeOf(program: Program, { letters }: KeyboardOptions): Cartridge {
  const { rom, jumpTable, stackLimit } = program
  // `Sys.error` is left to print its code and halt, as on the real machine.
  const traps = program.traps.filter((trap) => trap.kind !== 'sys-error')
  return { rom, jumpTable, stackLimit, traps, letters, wait: ownWait(program) }
}

function ownWait(program: Program): OwnWait | undefined {
  const info = program.functions.find(({ name, frame }) => name === WAIT && !frame?.adapts)
  if (!info || !hasOwnWait(program)) return undefined
  const { address, frame } = info
  const cell = frame && (frame.arguments[0] ?? null)
  if (cell !== null) return { address, cell }
  const constants: OwnWait['constants'] = []
  for (const origin of origins(program)) {
    if (!isCall(program, origin, address)) continue
    const milliseconds = constantWaitAt(program, origin)
    if (milliseconds) constants.push([origin.address, origin.end, milliseconds])
  }
  return { address, cell, constants }
}

function isCall(program: Program, { address, end }: Origin, callee: number): boolean {
  return program.rom
    .subarray(address, end)
    .some(
      (word, index) =>
        program.operands[address + index] === Operand.code &&
        jumpDestination(program, word) === callee,
    )
}
