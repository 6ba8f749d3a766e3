import { type Code, NO_SOURCE } from '../../codegen/code.ts'
import { AT_R13, AT_R14 } from '../../codegen/registers.ts'
import { TABLE_ENTRY_SIZE } from '../../codegen/word.ts'
import { exitBy, newProcedure, newVariable, type Procedure } from '../../ir/procedure.ts'
import type { CellArea } from '../backend/cell-area.ts'
import { BIT_COUNT_CELL, BITS_CELL, TABLE_CELL } from '../backend/frame.ts'

export const BITS_PER_ENTRY = 16
export const BIT_READER_WORDS = 44

/** Takes a width from 1 to 16, and gives that many bits of the table. */
export function bitReader(): Procedure {
  const reader = newProcedure('$bits', 'routine')
  reader.parameters = [{ carries: 0, variable: newVariable(reader).value }]
  reader.blocks = [{ statements: [], exit: exitBy('return', NO_SOURCE) }]
  reader.native = 'read-bits'
  return reader
}

/**
 * Hack cannot read its ROM, so a table is code: the reader jumps to an entry, which loads D and
 * jumps back to `refilled`. Takes the width in D, and leaves the bits there.
 */
export function writeBitReader(code: Code, cells: CellArea, refilled: number): void {
  const [table, bits, count] = [TABLE_CELL, BITS_CELL, BIT_COUNT_CELL].map((cell) => cells.at(cell))
  const [ready, taken] = [code.label(), code.label()]
  code.write(AT_R13, 'M=D', AT_R14, 'M=0')
  const nextBit = code.mark({ note: 'table: fetch an entry when the last is used up' })
  code.write(count, 'MD=M-1', ready, 'D;JGE', table, 'A=M', '0;JMP')
  code.place(refilled)
  code.write(bits, 'M=D')
  code.mark({ isTableStep: true })
  code.write(TABLE_ENTRY_SIZE, 'D=A', table, 'M=D+M')
  code.write(BITS_PER_ENTRY - 1, 'D=A', count, 'M=D')
  code.place(ready)
  code.write(AT_R14, 'D=M', 'M=D+M', bits, 'D=M', 'M=D+M', taken, 'D;JGE', AT_R14, 'M=M+1')
  code.place(taken)
  code.write(AT_R13, 'MD=M-1', nextBit, 'D;JGT', AT_R14, 'D=M')
}
