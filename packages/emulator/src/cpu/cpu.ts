import { RAM_SIZE } from '@nandpack/core'
import type { Inspector } from './checks.ts'
import { type Engine, engineFor } from './engine.ts'
import type { Executable, MachineState, Probes, Stop } from './machine.ts'
import { type FunctionRange, type Profile, Profiler } from './profiler.ts'
import type { Tier } from './tuning.ts'

export interface CpuOptions {
  /** `auto` interprets at first and compiles once a run is long. The others are for tests. */
  tier?: Tier
}

/** The machine at one moment. It is plain data, so it can be cloned. */
export interface Snapshot extends MachineState {
  /** Whether a run has already ended at this stop address. */
  stopReported: boolean
  /** What the inspector knew. */
  inspected?: unknown
}

/** The Hack computer. Its cycle counts are exact, whichever tier runs and however runs are cut. */
export class Cpu implements MachineState {
  /** The same array for the CPU's whole life. Write only values from -32768 to 32767 (`toWord`). */
  readonly ram: Int32Array = new Int32Array(RAM_SIZE)
  a = 0
  d = 0
  pc = 0
  cycles = 0

  #program: Executable
  readonly #tier: Tier
  readonly #probes: Probes = { stops: new Set(), watchpoints: new Set(), profiler: undefined }
  /** Found at the first run, so that loading a program costs nothing. */
  #engine: Engine | undefined
  /** The stop address that the last run ended at, until an instruction runs. */
  #reportedStop: number | undefined

  constructor(program: Executable, { tier = 'auto' }: CpuOptions = {}) {
    this.#tier = tier
    this.#program = program
  }

  /** Runs at most `budget` instructions. A halted machine runs none. */
  run(budget: number): Stop {
    return this.#runUntil(this.cycles + Math.floor(budget), true)
  }

  /**
   * Like `run`, but the clock goes on in a halt loop, as a script expects. Any number of laps costs
   * no time. Gives `halt` once the budget is spent if the machine was seen to halt on the way.
   */
  tick(budget: number): Stop {
    const end = this.cycles + Math.floor(budget)
    const stop = this.#runUntil(end, true)
    if (stop.reason !== 'halt' || end === Infinity) return stop
    const period = this.#engine?.rom.haltLoops.period(this)
    if (period === undefined) {
      this.cycles = end
      return stop
    }
    // The first lap may still change registers and the free stack, or meet a stop.
    let rest = this.#runUntil(Math.min(end, this.cycles + period), false)
    if (rest.reason !== 'limit') return rest
    this.cycles = end - ((end - this.cycles) % period)
    rest = this.#runUntil(end, false)
    return rest.reason === 'limit' ? stop : rest
  }

  /** Clears RAM, the registers, the cycle count and any profile. Stops and watchpoints stay. */
  reset(): void {
    this.ram.fill(0)
    this.a = this.d = this.pc = this.cycles = 0
    this.#reportedStop = undefined
    this.#restartProfile()
  }

  /**
   * Swaps the ROM, and drops the stop addresses and the profile, which belong to the old one.
   * With `keepRam`, RAM, the registers and the cycle count stay; otherwise the machine is reset.
   */
  load(program: Executable, { keepRam = false }: { keepRam?: boolean } = {}): void {
    this.#program = program
    this.#probes.stops = new Set()
    this.#engine = this.#probes.profiler = this.#reportedStop = undefined
    if (!keepRam) this.reset()
  }

  snapshot(): Snapshot {
    const { ram, a, d, pc, cycles } = this
    const stopReported = this.#reportedStop === pc
    const inspected = this.#probes.inspector?.save?.()
    return { ram: ram.slice(), a, d, pc, cycles, stopReported, inspected }
  }

  /** Goes back to a snapshot. A profile starts afresh. */
  restore({ ram, a, d, pc, cycles, stopReported, inspected }: Snapshot): void {
    if (inspected) this.#probes.inspector?.restore?.(inspected)
    this.ram.set(ram)
    Object.assign(this, { a, d, pc, cycles })
    this.#reportedStop = stopReported ? pc : undefined
    this.#restartProfile()
  }

  /** A run ends on arriving at one of these ROM addresses, and the next run passes it. */
  setStops(addresses: Iterable<number>): void {
    this.#probes.stops = new Set(addresses)
  }

  /**
   * A run ends after any write to one of these RAM addresses, even of the value that it holds.
   * A program cannot write `KBD`, so a watchpoint there ends a run after a read.
   */
  setWatchpoints(addresses: Iterable<number>): void {
    this.#probes.watchpoints = new Set(addresses)
  }

  /** It is asked before each instruction that the program's `checks` pick out. */
  setInspector(inspector: Inspector | undefined): void {
    this.#probes.inspector = inspector
  }

  /** Counts from now on. Leave shared routines out, and their cycles go to their callers. */
  startProfile(functions: readonly FunctionRange[] = []): void {
    this.#probes.profiler = new Profiler(this.#program.rom.length, functions)
  }

  /** What has been counted so far, or undefined when not profiling. */
  profile(): Profile | undefined {
    return this.#probes.profiler?.report(this.cycles)
  }

  stopProfile(): void {
    this.#probes.profiler = undefined
  }

  #restartProfile(): void {
    if (this.#probes.profiler) this.startProfile(this.#probes.profiler.functions)
  }

  #runUntil(end: number, halts: boolean): Stop {
    this.#engine ??= engineFor(this.#program, this.#tier)
    const engine = this.#engine
    for (;;) {
      const { pc, cycles } = this
      if (this.#probes.stops.has(pc) && this.#reportedStop !== pc) {
        this.#reportedStop = pc
        return { reason: 'stop' }
      }
      if (pc >= this.#program.rom.length) return { reason: 'halt' }
      if (halts && engine.rom.haltLoops.period(this) !== undefined) return { reason: 'halt' }
      if (!(cycles < end)) return { reason: 'limit' }

      const stop = engine.advance(this, end, this.#probes)
      if (this.cycles > cycles) this.#reportedStop = undefined
      if (stop) return stop
    }
  }
}
