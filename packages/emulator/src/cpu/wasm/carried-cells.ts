/** Fixed cells that a loop keeps in locals from one lap to the next. */
import { read } from './access.ts'
import { isSameCell } from './known-cells.ts'
import type { Path } from './path.ts'
import type { Address, Exit } from './region.ts'
import type { Variable } from './term.ts'

/** The host has few registers. */
const MAX_CARRIED = 5

export interface Carried {
  address: Address
  /** If so, RAM is behind until the loop ends. */
  isWritten: boolean
  flow: number
}

/** Chooses them from the paths that went round the loop when it was traced without any. */
export class CarriedChoice {
  readonly #candidates = new Map<number, Carried>()

  /** A cell is worth carrying if a lap both loads it and ends up knowing it. */
  addLap(path: Path, flow: number): void {
    for (const statement of path.trail()) {
      if (statement.kind !== 'load' || statement.address.guard) continue
      const { address } = statement
      const cell = path.cells.find(address)
      const candidate = this.#candidates.get(address.offset) ?? {
        address,
        isWritten: false,
        flow: 0,
      }
      candidate.flow += cell ? flow : -flow
      candidate.isWritten ||= !!cell?.isPending
      this.#candidates.set(address.offset, candidate)
    }
  }

  /** `flow` is that of the whole loop. */
  best(flow: number): Carried[] {
    const worth = (cell: Carried): number => (cell.isWritten ? 2 : 1) * cell.flow
    return [...this.#candidates.values()]
      .filter((cell) => cell.flow > flow / 4)
      .sort((x, y) => worth(y) - worth(x))
      .slice(0, MAX_CARRIED)
  }
}

/** Loads the cells before the loop. */
export function startCarrying(path: Path, cells: Carried[]): Variable[] {
  return cells.map(({ address, isWritten }) => {
    const variable = read(path, address).x as Variable
    if (isWritten) path.cells.markPending(address)
    return variable
  })
}

/** The exit by which a path goes round the loop. */
export function goRound(path: Path, cells: Carried[]): Exit {
  const values = cells.map(({ address }) => path.operand(read(path, address)))
  const exit = path.exit({ kind: 'address', address: path.pc })
  exit.carried = values
  exit.stores = exit.stores.filter(
    (store) =>
      !cells.some(({ address, isWritten }) => isWritten && isSameCell(address, store.address)),
  )
  return exit
}
