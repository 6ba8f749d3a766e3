import { BUILT_INS } from '../netlist/built-ins.ts'
import { CLOCK, type Design } from './design.ts'

/** The size of a RAM8. Smaller chips are quicker to simulate as plain gates. */
const LEAST_BANK_BITS = 128

/** A design with all its parts expanded. */
export interface Size {
  gates: number
  nands: number
  /** Those of its own netlist, in which a bank counts as one part. */
  connections: number
  depth: number
  stateBits: number
  /** Whether something in it is reached from outside: by a script, or by the clock's level. */
  isExposed: boolean
}

/**
 * A bank is a large memory made of flip-flops. As a part it is not expanded: all its copies share
 * one netlist, and those that hold the same values share their state too.
 */
export const isBank = ({ stateBits, isExposed }: Size): boolean =>
  stateBits >= LEAST_BANK_BITS && !isExposed

/** `sizes` has those of the designs before it. */
export function sizeOf({ builtIn, parts }: Design, sizes: Size[]): Size {
  const size: Size = {
    gates: 0,
    nands: 0,
    connections: 0,
    depth: 0,
    stateBits: 0,
    isExposed: false,
  }
  if (builtIn) {
    const { stateBits = 0, isExposed = false } = BUILT_INS.get(builtIn) ?? {}
    return { ...size, gates: 1, nands: Number(builtIn === 'Nand'), stateBits, isExposed }
  }
  for (const { design, inputs, outputs } of parts) {
    const part = sizes[design]
    size.gates += part.gates
    size.nands += part.nands
    size.connections += 1 + inputs.length + outputs.length + (isBank(part) ? 0 : part.connections)
    size.depth = Math.max(size.depth, part.depth + 1)
    size.stateBits += part.stateBits
    size.isExposed ||= part.isExposed || inputs.some(({ signal }) => signal === CLOCK)
  }
  return size
}

export function sizesOf(designs: Design[]): Size[] {
  const sizes: Size[] = []
  for (const design of designs) sizes.push(sizeOf(design, sizes))
  return sizes
}
