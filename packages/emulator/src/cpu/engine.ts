import { type Checks, needsInspection } from './checks.ts'
import { DecodedRom } from './decoded-rom.ts'
import { History } from './history.ts'
import { interpret } from './interpreter.ts'
import { Jit } from './jit.ts'
import type { Executable, MachineState, Probes, Stop } from './machine.ts'
import { step } from './step.ts'
import { MAX_PATH, type Tier, TUNINGS } from './tuning.ts'
import type { CompiledCode } from './wasm/compiled-code.ts'

/** Hosts swap in optimized code between calls, so neither tier gets a very long one. */
const INTERPRETED_SLICE = 1 << 12
const COMPILED_SLICE = 1 << 22

/** Engines live as long as their ROMs, so every CPU that runs a program shares its compiled code. */
const engines = new WeakMap<Uint16Array | Checks, Engine>()

export function engineFor(program: Executable, tier: Tier): Engine {
  const key = program.checks ?? program.rom
  const known = engines.get(key)
  if (known?.serves(program, tier)) return known
  const engine = new Engine(program, tier)
  engines.set(key, engine)
  return engine
}

const NO_RAM: Int32Array = new Int32Array(0)

/** Runs one ROM as fast as it can, passing between the interpreter and compiled code. */
export class Engine {
  readonly rom: DecodedRom
  readonly #jit: Jit
  readonly #noEntries: Uint16Array
  /** The machine during a run, when its RAM may be the compiled code's. */
  readonly #state = { ram: NO_RAM, a: 0, d: 0, pc: 0, cycles: 0 }

  constructor({ rom, jumpTable, stackLimit, checks }: Executable, tier: Tier) {
    this.rom = new DecodedRom({ rom, jumpTable, stackLimit, checks })
    this.#jit = new Jit(this.rom, new History(rom.length + 1), TUNINGS[tier])
    this.#noEntries = new Uint16Array(rom.length + 1)
  }

  serves({ rom, jumpTable, stackLimit }: Executable, tier: Tier): boolean {
    const { program } = this.rom
    const sameRules = program.jumpTable === jumpTable && program.stackLimit === stackLimit
    return program.rom === rom && sameRules && this.#jit.tuning === TUNINGS[tier]
  }

  /** Runs some way toward cycle `limit`, and never past an address where a run may end. */
  advance(machine: MachineState, limit: number, probes: Probes): Stop | undefined {
    const jit = this.#jit
    const state = this.#state
    const end = Math.min(limit, machine.cycles + COMPILED_SLICE)
    this.rom.attach(probes)
    state.ram = machine.ram
    copyRegisters(machine, state)

    let stop: Stop | undefined
    if (end - state.cycles < jit.tuning.minBudget) {
      stop = this.#interpret(end, this.#noEntries, probes)
    } else {
      if (jit.isDue) jit.compile(probes)
      stop = this.#alternate(jit.codeFor(probes), end, probes)
      jit.ran(state.cycles - machine.cycles)
    }

    if (state.ram !== machine.ram) machine.ram.set(state.ram)
    copyRegisters(state, machine)
    return stop
  }

  /** Uses compiled code wherever it has a region, and tells the JIT what that left undone. */
  #alternate(code: CompiledCode | undefined, end: number, probes: Probes): Stop | undefined {
    const jit = this.#jit
    const state = this.#state
    // Starting or ending in the middle of a region is no reason to compile again.
    const chargedFrom = code ? state.cycles + MAX_PATH : 0
    const chargedTo = code ? end - code.longestPath : end
    let stop: Stop | undefined
    do {
      if (code && code.gates.entries[state.pc] !== 0 && state.cycles <= chargedTo) {
        if (state.ram !== code.ram) code.ram.set(state.ram)
        state.ram = code.ram
        const entered = state.cycles
        code.run(state, end, probes.profiler)
        if (state.cycles > entered && this.#mayEnd(end)) return
        if (this.#needsInspection(probes)) {
          stop = this.#step(probes)
          continue
        }
        if (state.cycles <= chargedTo) jit.missed()
      }
      const from = Math.max(state.cycles, chargedFrom)
      const entries = code && state.cycles <= chargedTo ? code.gates.entries : this.#noEntries
      stop = this.#interpret(end, entries, probes)
      jit.interpreted(Math.max(0, Math.min(state.cycles, chargedTo) - from))
    } while (!stop && !this.#mayEnd(end) && !jit.isDue)
    return stop
  }

  #mayEnd(end: number): boolean {
    return this.#state.cycles >= end || this.rom.pausesAt(this.#state.pc)
  }

  /** Runs at least one instruction, unless that is a fault. */
  #interpret(end: number, entries: Uint16Array, probes: Probes): Stop | undefined {
    const state = this.#state
    const { pc, cycles } = state
    const budget = Math.min(end - cycles, INTERPRETED_SLICE) | 0
    this.rom.decodeFrom(pc)
    interpret(state, budget, this.rom, this.#jit.history, entries, probes.profiler)
    return state.cycles > cycles ? undefined : this.#step(probes)
  }

  #needsInspection({ inspector }: Probes): boolean {
    const { pc, a, ram } = this.#state
    const check = this.rom.program.checks?.[pc]
    return check !== undefined && needsInspection(check, a, ram, inspector?.tags)
  }

  #step(probes: Probes): Stop | undefined {
    const state = this.#state
    const { pc, cycles } = state
    const isInspected = this.#needsInspection(probes)
    if (isInspected && probes.inspector?.allows(state) === false) return { reason: 'refused' }
    const stop = step(state, this.rom.program, probes.watchpoints)
    if (state.cycles === cycles) return stop
    probes.profiler?.record(pc, pc + 1, cycles)
    // Where inspections are frequent, compiled code should take up again right after them.
    if (isInspected) this.#jit.history.miss(state.pc, true)
    return stop
  }
}

function copyRegisters(from: MachineState, to: MachineState): void {
  to.a = from.a
  to.d = from.d
  to.pc = from.pc
  to.cycles = from.cycles
}
