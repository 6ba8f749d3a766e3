import { type Program, type Trap, WAIT } from '@nandpack/core'
import { hasOwnWait, type KeyboardOptions } from '@nandpack/harness'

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
  cell?: number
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
  return frame && frame.duration === undefined ? undefined : { address, cell: frame?.duration }
}
