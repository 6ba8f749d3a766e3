import { HEAP_BASE } from '@nandpack/core'
import { AT_R13, AT_R14 } from '../../codegen/registers.ts'
import { DATA, payloadOf } from '../../codegen/word.ts'

/**
 * A cell is the fixed RAM word that holds a variable, as a register would on another machine. This
 * gives cells their addresses, from the top of the stack's area down, as they are first used.
 */
export class CellArea {
  /** The lowest address given out, which is as far as the stack may grow. */
  floor = HEAP_BASE
  readonly #avoided: Set<number>
  readonly #words = new Map<number, number>()
  readonly #cells = new Set<number>()
  readonly #scratch = [AT_R13, AT_R14]

  constructor(avoided: Set<number>) {
    this.#avoided = avoided
  }

  /** The A-instruction for a cell's number. */
  at(cell: number): number {
    let word = this.#words.get(cell)
    if (word === undefined) {
      word = this.#take()
      this.#words.set(cell, word)
      this.#cells.add(word)
    }
    return word
  }

  addressOf(cell: number): number {
    return payloadOf(this.at(cell))
  }

  /** R15 is not among them: outlined code keeps its return address there. */
  scratchAt(depth: number): number {
    this.#scratch[depth] ??= this.#take()
    return this.#scratch[depth]
  }

  isCell(word: number): boolean {
    return this.#cells.has(word)
  }

  #take(): number {
    do this.floor--
    while (this.#avoided.has(this.floor))
    return DATA | this.floor
  }
}
