import type { Probes } from '../machine.ts'
import { ENTER, ENTRIES, FIRST_REGION, GATES, MAX_REGIONS } from './layout.ts'
import type { Region } from './region.ts'

const CLOSED = 0x7fffffff

type Gated = Pick<Region, 'head' | 'longestPath' | 'written' | 'bounds'>

/**
 * Says which regions may be entered, and so fits compiled code to a debugger's probes with no new
 * compilation. The interpreter stands in for each that holds a stop address or names a watched cell.
 */
export class Gates {
  /** By head, for the newest region there. */
  readonly numbers = new Map<number, number>()
  readonly #entries: Uint16Array
  readonly #gates: Int32Array
  /** By number, from `FIRST_REGION`. */
  #regions: Gated[] = []
  #stops: ReadonlySet<number> | undefined
  #watchpoints: ReadonlySet<number> | undefined

  constructor(memory: ArrayBuffer, romSize: number) {
    this.#gates = new Int32Array(memory, GATES, MAX_REGIONS)
    this.#entries = new Uint16Array(memory, ENTRIES, romSize + 1)
  }

  get nextNumber(): number {
    return FIRST_REGION + this.#regions.length
  }

  /** Opens a region that was compiled for the present probes, in place of any at its head. */
  add({ head, longestPath, written, bounds }: Region): void {
    const old = this.numbers.get(head)
    if (old !== undefined) this.#gates[old] = CLOSED
    const number = this.nextNumber
    this.#regions.push({ head, longestPath, written, bounds })
    this.numbers.set(head, number)
    this.#gates[number] = longestPath
    this.#entries[head] = number
  }

  clear(): void {
    for (const head of this.numbers.keys()) this.#entries[head] = ENTER
    this.numbers.clear()
    this.#regions = []
  }

  attach({ stops, watchpoints }: Probes): void {
    if (stops === this.#stops && watchpoints === this.#watchpoints) return
    this.#stops = stops
    this.#watchpoints = watchpoints
    if (this.numbers.size === 0) return

    const stopsBefore = new Int32Array(this.#entries.length)
    const sorted = Int32Array.from(stops).sort()
    sorted.forEach((address, index) => {
      if (address >= 0) stopsBefore.fill(index + 1, address + 1, (sorted[index + 1] ?? CLOSED) + 1)
    })
    for (const number of this.numbers.values()) {
      const { head, longestPath, written, bounds } = this.#regions[number - FIRST_REGION]
      let isOpen = !stops.has(head)
      for (const address of watchpoints) isOpen &&= !written.has(address)
      for (let at = 0; isOpen && at < bounds.length; at += 2) {
        isOpen = stopsBefore[bounds[at]] === stopsBefore[bounds[at + 1]]
      }
      this.#gates[number] = isOpen ? longestPath : CLOSED
      this.#entries[head] = isOpen ? number : ENTER
    }
  }
}
