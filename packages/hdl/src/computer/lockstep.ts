import { isAInstruction, KBD, SCREEN, toWord, WRITES_M } from '@nandpack/core'
import { type MachineState, stepCpu } from '@nandpack/emulator'
import type { Chip } from '../design/design.ts'
import type { Tracer } from '../simulate/simulator.ts'
import { GateComputer } from './computer.ts'

const NO_WATCHPOINTS: ReadonlySet<number> = new Set()
/** The columns of a trace's row. Each memory has three: its `load`, `address` and `in`. */
const [PC, A, D, RAM_PORT, SCREEN_PORT, ROW] = [0, 1, 2, 3, 6, 9]
const NO_WRITE = -1

export interface Write {
  address: number
  value: number
}

/** The first instruction after which the user's computer is not as ours is. */
export type Divergence = {
  /** How many instructions had run before it. */
  cycle: number
  /** Its address in the ROM. */
  address: number
  /** What A and D held before it. */
  a: number
  d: number
} & (
  | { what: 'PC' | 'A' | 'D'; expected: number; actual: number }
  | { what: 'write'; expected: Write[]; actual: Write[] }
)

/** A user's computer with our CPU beside it. The two are compared at every instruction. */
export class Lockstep extends GateComputer {
  divergence?: Divergence
  /** Set once ours has faulted or left the program, after which nothing is compared. */
  hasEnded = false
  readonly #program: { rom: Uint16Array }
  readonly #state: MachineState
  readonly #tracer: Tracer
  readonly #hasA: boolean
  readonly #hasD: boolean
  readonly #last = { cycle: 0, address: 0, a: 0, d: 0 }

  constructor(chip: Chip, rom: Uint16Array) {
    super(chip, rom)
    const { pc, a, d, ram, screen } = this.probes
    const ports = [ram, screen].flatMap(({ load, address, data }) => [load, address, data])
    this.#program = { rom }
    this.#state = { ram: new Int32Array(this.ram.length), a: 0, d: 0, pc: 0, cycles: 0 }
    this.#hasA = a !== undefined
    this.#hasD = d !== undefined
    this.#tracer = {
      gates: [pc, a ?? pc, d ?? pc, ...ports],
      observe: (rows, cycles) => this.#observe(rows, cycles),
    }
  }

  /** Runs all the cycles, also past a divergence. */
  override run(cycles: number): void {
    const end = this.cycles + cycles
    if (!this.divergence && !this.hasEnded) {
      this.#state.ram.set(this.ram)
      super.run(cycles, this.#tracer)
    }
    if (this.cycles < end) super.run(end - this.cycles)
  }

  #observe(rows: Int32Array, cycles: number): boolean {
    const state = this.#state
    const last = this.#last
    const { rom } = this.#program
    for (let at = 0; at < cycles * ROW; at += ROW) {
      const { pc, a, d } = state
      if (rows[at + PC] !== pc) return this.#differ('PC', pc, rows[at + PC])
      if (this.#hasA && toWord(rows[at + A]) !== a)
        return this.#differ('A', a, toWord(rows[at + A]))
      if (this.#hasD && toWord(rows[at + D]) !== d)
        return this.#differ('D', d, toWord(rows[at + D]))
      last.cycle = state.cycles
      last.address = pc
      last.a = a
      last.d = d
      const writes = !isAInstruction(rom[pc]) && (rom[pc] & WRITES_M) !== 0
      this.hasEnded =
        pc >= rom.length || stepCpu(state, this.#program, NO_WATCHPOINTS) !== undefined
      if (this.hasEnded) return false
      // The book leaves open what a write to the keyboard's address does.
      if (writes && a === KBD) continue
      if (!this.#wrote(rows, at, writes ? a : NO_WRITE)) return this.#wroteWrongly(rows, at, writes)
    }
    return true
  }

  /** Whether the row writes our value to `address`, and nothing else. */
  #wrote(rows: Int32Array, at: number, address: number): boolean {
    const loads = rows[at + RAM_PORT] + rows[at + SCREEN_PORT]
    if (address === NO_WRITE) return loads === 0
    const port = at + (address < SCREEN ? RAM_PORT : SCREEN_PORT)
    const isThere = loads === 1 && rows[port] === 1 && rows[port + 1] === address % SCREEN
    return isThere && toWord(rows[port + 2]) === this.#state.ram[address]
  }

  #wroteWrongly(rows: Int32Array, at: number, writes: boolean): false {
    const { a } = this.#last
    const actual = [RAM_PORT, SCREEN_PORT]
      .filter((port) => rows[at + port])
      .map((port) => ({
        address: rows[at + port + 1] + (port === SCREEN_PORT ? SCREEN : 0),
        value: toWord(rows[at + port + 2]),
      }))
    const expected = writes ? [{ address: a, value: this.#state.ram[a] }] : []
    this.divergence = { ...this.#last, what: 'write', expected, actual }
    return false
  }

  #differ(what: 'PC' | 'A' | 'D', expected: number, actual: number): false {
    this.divergence = { ...this.#last, what, expected, actual }
    return false
  }
}
