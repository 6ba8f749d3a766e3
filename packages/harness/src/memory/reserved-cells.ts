/** In `speed` and `size`, variables live in cells at the top of the stack's area. */
import {
  ARG,
  computationOf,
  HEAP_BASE,
  isAInstruction,
  JUMP_ALWAYS,
  jumpOf,
  Operand,
  type Program,
  READS_M,
  STATIC_BASE,
  TEMP,
  TEMP_COUNT,
  WRITES_A,
  WRITES_D,
  WRITES_M,
  ZERO_X,
  ZERO_Y,
} from '@nandpack/core'
import type { MemoryMistake } from '@nandpack/emulator'

/** What a value is made from. Of two, the later one counts. */
const [CONSTANT, DATA, STACK_POINTER] = [0, 1, 2]

/** The addresses that the ROM names as data, above the stack's limit. */
export function reservedCells({ rom, operands, stackLimit = HEAP_BASE }: Program): Set<number> {
  const cells = new Set<number>()
  for (let at = 0; stackLimit < HEAP_BASE && at < rom.length; at++) {
    const word = rom[at]
    if (operands[at] === Operand.data && word >= stackLimit && word < HEAP_BASE) cells.add(word)
  }
  return cells
}

/** The instructions that touch RAM at an address which is neither a constant nor a frame's. */
export function computedAccesses(rom: Uint16Array): number[] {
  const found: number[] = []
  const scratch = new Map<number | undefined, number>()
  let [a, d] = [CONSTANT, DATA]
  let literal: number | undefined
  for (let at = 0; at < rom.length; at++) {
    const word = rom[at]
    if (isAInstruction(word)) {
      literal = word
      a = CONSTANT
      continue
    }
    if (word & (READS_M | WRITES_M) && a === DATA) found.push(at)
    const m = literal !== undefined && literal <= ARG ? STACK_POINTER : scratch.get(literal)
    const control = computationOf(word)
    const y = word & READS_M ? (m ?? DATA) : a
    const out = Math.max(control & ZERO_X ? CONSTANT : d, control & ZERO_Y ? CONSTANT : y)
    if (word & WRITES_M && isScratch(literal)) scratch.set(literal, Math.max(out, DATA))
    if (word & WRITES_D) d = out
    if (word & WRITES_A) {
      a = out
      literal = undefined
    }
    if (jumpOf(word) === JUMP_ALWAYS) d = DATA
  }
  return found
}

const isScratch = (cell = 0): boolean => cell >= TEMP + TEMP_COUNT && cell < STATIC_BASE

export function reservedAddress({ options }: Program, address: number): MemoryMistake {
  const message = `The computed address ${address} is a cell in which \`${options.optimize}\` keeps a variable or a return address. That mode assumes that computed addresses stay out of the stack, 256 to 2047: mend the address, or build in \`standard\``
  return { kind: 'reserved-address', message }
}
