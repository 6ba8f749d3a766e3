import type { Gate } from '../netlist/gates.ts'
import { type Netlist, storedGates } from '../netlist/netlist.ts'
import { type ClockedCode, compileClocked, MOST_CYCLES_A_CALL } from './clocked-code.ts'
import { type BankState, Evaluator } from './evaluator.ts'

/** Fewer cycles are over before WebAssembly could be compiled. */
const LEAST_CYCLES_TO_COMPILE = 2000
/** They lie first and in this order, so that together they are the computer's RAM. */
export const RAM_PARTS = ['RAM16K', 'Screen', 'Keyboard']

/** What a tick has stored, which the tock will show. */
interface Stored {
  registers: number[]
  writes: { word: number; value: number }[]
  banks: BankState[]
}

/** Watches some gates through a run. */
export interface Tracer {
  gates: Gate[]
  /** Gets a row of their values for each cycle, and says whether to go on. */
  observe(rows: Int32Array, cycles: number): boolean
}

/** A netlist with its state and its clock. */
export class Simulator {
  readonly netlist: Netlist
  /** By a gate's `id`. Set an input's here, and then call `settle`. */
  readonly values: Int32Array
  /** All the memories, one after another. */
  readonly words: Uint16Array
  /** Where each memory starts in `words`. */
  readonly offsets: number[] = []
  /** Completed cycles. */
  cycles = 0
  /** Only between a tick and its tock. */
  stored?: Stored
  readonly #evaluator: Evaluator
  readonly #code: Int32Array
  readonly #compiled = new Map<Gate[] | undefined, ClockedCode | undefined>()

  constructor(netlist: Netlist) {
    const { memories, outputs, wires, probes } = netlist
    const first = RAM_PARTS.flatMap((part) => memories.find(({ name }) => name === part) ?? [])
    let length = 0
    for (const memory of new Set([...first, ...memories])) {
      this.offsets[memories.indexOf(memory)] = length
      length += memory.size
    }
    this.netlist = netlist
    this.words = new Uint16Array(length)
    this.#evaluator = new Evaluator(netlist)
    this.#evaluator.memories = this.offsets.map((offset) => this.words.subarray(offset))
    this.values = this.#evaluator.values
    const shown = [...outputs, ...wires, ...probes.values()]
    this.#code = this.#evaluator.compile([...shown, ...storedGates(netlist)])
    this.values[netlist.clock.id] = 1
    this.settle()
  }

  /** Clears all state. The outputs follow at the next `settle` or `tick`. */
  reset(): void {
    for (const { out } of this.netlist.registers) this.values[out.id] = 0
    this.words.fill(0)
    this.#evaluator.resetBanks()
    this.values[this.netlist.clock.id] = 1
    this.stored = undefined
    this.cycles = 0
  }

  settle(): void {
    this.#evaluator.run(this.#code)
  }

  tick(): void {
    const { netlist, values, offsets } = this
    values[netlist.clock.id] = 0
    this.settle()
    const writes: Stored['writes'] = []
    netlist.memories.forEach(({ address, data, load }, index) => {
      if (!values[load.id]) return
      writes.push({ word: offsets[index] + values[address.id], value: values[data.id] })
    })
    const registers = netlist.registers.map(({ next }) => values[next.id])
    this.stored = { registers, writes, banks: this.#evaluator.nextBanks() }
  }

  tock(): void {
    this.#commit()
    this.values[this.netlist.clock.id] = 1
    this.settle()
  }

  /** Whole cycles, with the inputs as they are. It may end early if the tracer says so. */
  run(cycles: number, tracer?: Tracer): void {
    const traced = tracer?.gates
    if (cycles >= LEAST_CYCLES_TO_COMPILE && !this.#compiled.has(traced)) {
      const { netlist, offsets, words } = this
      this.#compiled.set(traced, compileClocked(netlist, offsets, words.length, traced ?? []))
    }
    const code = cycles >= LEAST_CYCLES_TO_COMPILE / 10 ? this.#compiled.get(traced) : undefined
    this.values[this.netlist.clock.id] = 0
    if (code) this.#runCompiled(code, cycles, tracer)
    else this.#runInterpreted(cycles, tracer)
    this.values[this.netlist.clock.id] = 1
    this.settle()
  }

  #runCompiled(code: ClockedCode, cycles: number, tracer?: Tracer): void {
    code.values.set(this.values)
    code.words.set(this.words)
    for (let left = cycles; left > 0; left -= MOST_CYCLES_A_CALL) {
      const slice = Math.min(left, MOST_CYCLES_A_CALL)
      code.run(slice)
      this.cycles += slice
      if (tracer?.observe(code.trace, slice) === false) break
    }
    this.values.set(code.values)
    this.words.set(code.words)
  }

  #runInterpreted(cycles: number, tracer?: Tracer): void {
    for (let left = cycles; left > 0; left--) {
      this.tick()
      const row = tracer && Int32Array.from(tracer.gates, ({ id }) => this.values[id])
      this.#commit()
      if (row && !tracer.observe(row, 1)) break
    }
  }

  #commit(): void {
    if (!this.stored) return
    const { registers, writes, banks } = this.stored
    this.netlist.registers.forEach(({ out }, index) => {
      this.values[out.id] = registers[index]
    })
    for (const { word, value } of writes) this.words[word] = value
    this.#evaluator.banks = banks
    this.stored = undefined
    this.cycles++
  }
}
