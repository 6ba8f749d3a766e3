import { type Checks, needsInspection } from './checks.ts'
import { DecodedRom } from './decoded-rom.ts'
import { interpret } from './interpreter.ts'
import { loadTier } from './load-tier.ts'
import type { Executable, MachineState, Probes, Stop } from './machine.ts'
import { step } from './step.ts'
import { type Tier, TUNINGS, type Tuning } from './tuning.ts'
import type { WasmMachine } from './wasm/wasm-machine.ts'

/** Hosts swap in optimized code between calls, so the interpreter never gets a very long one. */
const INTERPRETED_SLICE = 1 << 12
/** A run of fewer cycles is over sooner than RAM is copied. */
const BRIEF_RUN = 256
/** Cycles between tries where WebAssembly was not to be had. */
const RETRY_AFTER = 1_000_000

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

/** Runs one ROM as fast as it can: in JavaScript at first, and in WebAssembly if it runs long. */
export class Engine {
  readonly rom: DecodedRom
  readonly #tuning: Tuning
  /** One for each kind of instrumentation that has been asked for. */
  #machines: WasmMachine[] = []
  /** Cycles to run in JavaScript before making another of those. */
  #warmUp: number
  #wasBrief = false
  /** The machine during a run, when its RAM may be WebAssembly's. */
  readonly #state = { ram: NO_RAM, a: 0, d: 0, pc: 0, cycles: 0 }

  constructor({ rom, jumpTable, stackLimit, checks }: Executable, tier: Tier) {
    this.rom = new DecodedRom({ rom, jumpTable, stackLimit, checks })
    this.#tuning = TUNINGS[tier]
    this.#warmUp = this.#tuning.warmUp
  }

  serves({ rom, jumpTable, stackLimit }: Executable, tier: Tier): boolean {
    const { program } = this.rom
    const sameRules = program.jumpTable === jumpTable && program.stackLimit === stackLimit
    return program.rom === rom && sameRules && this.#tuning === TUNINGS[tier]
  }

  /** Runs some way toward cycle `limit`, and never past an address where a run may end. */
  advance(machine: MachineState, limit: number, probes: Probes): Stop | undefined {
    const state = this.#state
    const { ram, cycles } = machine
    const { minBudget } = this.#tuning
    this.rom.attach(probes)
    const isLong = limit - cycles >= minBudget && !this.#wasBrief
    const wasm = isLong ? this.#machineFor(probes) : undefined
    const end = wasm ? limit : Math.min(limit, cycles + (isLong ? INTERPRETED_SLICE : BRIEF_RUN))
    wasm?.attach(probes)
    wasm?.ram.set(ram)
    state.ram = wasm?.ram ?? ram
    copyRegisters(machine, state)

    const stop = this.#run(wasm, end, probes)

    if (wasm) ram.set(wasm.ram)
    else this.#warmUp -= state.cycles - cycles
    copyRegisters(state, machine)
    this.#wasBrief = state.cycles < limit && state.cycles - cycles < Math.min(BRIEF_RUN, minBudget)
    return stop
  }

  #machineFor(probes: Probes): WasmMachine | undefined {
    const known = this.#machines.find((machine) => machine.suits(probes))
    if (known || this.#warmUp > 0) return known
    const made = loadTier()?.machineFor(this.rom, probes, this.#tuning)
    this.#warmUp = made ? this.#tuning.warmUp : RETRY_AFTER
    if (made) this.#machines = [made, ...this.#machines.filter(({ kind }) => kind !== made.kind)]
    return made
  }

  /** Either tier pauses before whatever `step` must decide. */
  #run(wasm: WasmMachine | undefined, end: number, probes: Probes): Stop | undefined {
    const { rom } = this
    const state = this.#state
    for (;;) {
      const { pc, cycles } = state
      if (wasm) {
        if (!wasm.run(state, end, probes)) return { reason: 'refused' }
      } else {
        rom.decodeFrom(pc)
        interpret(state, (end - cycles) | 0, rom, probes.profiler)
      }
      // An instruction that waits for the inspector would only make the next try run nothing.
      const isSuspect =
        state.cycles < end && !rom.pausesAt(state.pc) && this.#needsInspection(probes)
      const stop = state.cycles === cycles || isSuspect ? this.#step(probes) : undefined
      if (stop || state.cycles >= end || rom.pausesAt(state.pc)) return stop
    }
  }

  #needsInspection({ inspector }: Probes): boolean {
    const { pc, a, ram } = this.#state
    const check = this.rom.program.checks?.[pc]
    return check !== undefined && needsInspection(check, a, ram, inspector?.tags)
  }

  #step(probes: Probes): Stop | undefined {
    const state = this.#state
    const { pc, cycles } = state
    const isRefused = this.#needsInspection(probes) && probes.inspector?.allows(state) === false
    if (isRefused) return { reason: 'refused' }
    const stop = step(state, this.rom.program, probes.watchpoints)
    if (state.cycles > cycles) probes.profiler?.record(pc, pc + 1, cycles)
    return stop
  }
}

function copyRegisters(from: MachineState, to: MachineState): void {
  to.a = from.a
  to.d = from.d
  to.pc = from.pc
  to.cycles = from.cycles
}
