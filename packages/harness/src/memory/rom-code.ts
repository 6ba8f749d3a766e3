import {
  classOfFile,
  functionAt,
  jumpDestination,
  MAX_LITERAL,
  originAt,
  type Program,
  STATIC_BASE,
  stemOf,
  subroutinesOf,
} from '@nandpack/core'
import type { Code, Place } from './code.ts'
import { isOwnEntry } from './scope.ts'

/** A compiled program, in which an address is the ROM's. */
export class RomCode implements Code {
  readonly staticOwners: string[]
  readonly #program: Program
  /** By ROM address. */
  readonly #statics = new Map<number, number>()

  constructor(program: Program) {
    const { statics = [], sourceMap } = program
    const stems = sourceMap.files.map(stemOf)
    this.staticOwners = statics.map(({ file }) => stems[file])
    this.#program = program
  }

  placeAt(address: number): Place | undefined {
    const origin = originAt(this.#program, address)
    const name = this.functionAt(address)
    if (!origin || name === undefined) return undefined
    const { file, line, command } = origin
    return { function: name, file, line, command, owner: classOfFile(this.#program, file) }
  }

  functionAt(address: number): string | undefined {
    return functionAt(this.#program, address)?.name
  }

  callBefore(returnWord: number): number {
    return jumpDestination(this.#program, returnWord & MAX_LITERAL) - 1
  }

  staticAt(address: number, index: number): number {
    let cell = this.#statics.get(address)
    if (cell === undefined) {
      const { statics = [], sourceMap } = this.#program
      const file = sourceMap.files.indexOf(originAt(this.#program, address)?.file ?? '')
      cell = STATIC_BASE + statics.findIndex((one) => one.file === file && one.index === index)
      this.#statics.set(address, cell)
    }
    return cell
  }

  freesOtherwise(): boolean {
    const subroutines = [...subroutinesOf(this.#program).values()]
    const hasOwnEntry = subroutines.some(({ name, callees }) =>
      callees.some((callee) => isOwnEntry(name, callee)),
    )
    return hasOwnEntry || this.#program.lacksSources === true
  }
}
