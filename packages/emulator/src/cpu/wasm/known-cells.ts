import type { Address } from './region.ts'
import { equal, substitute, type Term, type Variable } from './term.ts'

/** More would only crowd the host's registers and lengthen every exit. */
const MAX_KNOWN = 16
const MAX_PENDING = 8

export interface Cell {
  readonly address: Address
  readonly value: Term
  /** What RAM really holds there, if that is known. */
  readonly stored: Term | undefined
  readonly isPending: boolean
}

function cellOf(address: Address, value: Term, stored: Term | undefined): Cell {
  return {
    address,
    value,
    stored,
    isPending: stored !== value && !(stored && equal(value, stored)),
  }
}

export const isSameCell = (one: Address, other: Address): boolean =>
  one.offset === other.offset && one.guard === other.guard

/**
 * What a path knows of RAM. Reads reuse known values, and writes wait until something could see
 * them, so a push and its pop cost no load, and SP is written once if at all.
 *
 * A first run waits for this code before the host has optimized it, hence the plain loops.
 */
export class KnownCells {
  /** The least recently used comes first. */
  all: Cell[]
  readonly #store: (cell: Cell) => void

  constructor(store: (cell: Cell) => void, from?: KnownCells) {
    this.#store = store
    this.all = from ? from.all.slice() : []
  }

  find(address: Address): Cell | undefined {
    return this.all.find((cell) => isSameCell(cell.address, address))
  }

  /** Gives undefined if the cell has to be loaded. RAM is then up to date, and `loaded` must follow. */
  read(address: Address): Term | undefined {
    const cell = this.#take(address)
    if (cell) this.all.push(cell)
    else this.#flushAliasesOf(address, false)
    return cell?.value
  }

  loaded(address: Address, value: Term): void {
    this.#add(cellOf(address, value, value))
  }

  write(address: Address, value: Term): void {
    const stored = this.#take(address)?.stored
    this.#flushAliasesOf(address, true)
    this.#add(cellOf(address, value, stored))
  }

  flushAll(): void {
    for (let index = 0; index < this.all.length; index++) this.#flush(index)
  }

  /** From here on RAM may be behind for this cell, though its value has not changed. */
  markPending(address: Address): void {
    const cell = this.#take(address)
    if (cell) this.all.push(cellOf(address, cell.value, undefined))
  }

  assume(variable: Variable, known: number): void {
    const fold = (term: Term): Term => substitute(term, variable, known)
    this.all = this.all.map(({ address, value, stored }) =>
      cellOf(address, fold(value), stored && fold(stored)),
    )
  }

  #flushAliasesOf({ guard, zones }: Address, forgets: boolean): void {
    const { all } = this
    let kept = 0
    for (let index = 0; index < all.length; index++) {
      const other = all[index].address
      const mayAlias = other.guard !== guard && (other.zones & zones) !== 0
      if (mayAlias) this.#flush(index)
      if (!mayAlias || !forgets) all[kept++] = all[index]
    }
    if (kept < all.length) all.length = kept
  }

  #take({ guard, offset }: Address): Cell | undefined {
    const { all } = this
    for (let index = all.length - 1; index >= 0; index--) {
      const cell = all[index]
      if (cell.address.offset !== offset || cell.address.guard !== guard) continue
      for (let next = index + 1; next < all.length; next++) all[next - 1] = all[next]
      all.pop()
      return cell
    }
  }

  #add(cell: Cell): void {
    const { all } = this
    if (all.push(cell) > MAX_KNOWN) {
      this.#flush(0)
      all.shift()
    }
    if (!cell.isPending || all.length <= MAX_PENDING) return
    for (let index = all.length - 1, pending = 0; index >= 0; index--) {
      if (all[index].isPending && ++pending > MAX_PENDING) this.#flush(index)
    }
  }

  #flush(index: number): void {
    const cell = this.all[index]
    if (!cell.isPending) return
    this.#store(cell)
    this.all[index] = cellOf(cell.address, cell.value, cell.value)
  }
}
