import { jumpDestination, KBD, RAM_SIZE, ROM_SIZE, STACK_BASE } from '@nandpack/core'
import { TAG_COUNT, type Tags } from '../checks.ts'
import type { DecodedRom } from '../decoded-rom.ts'
import type { History } from '../history.ts'
import type { Executable, MachineState, Probes } from '../machine.ts'
import type { Profiler } from '../profiler.ts'
import type { Tuning } from '../tuning.ts'
import { emitModule } from './emit-module.ts'
import { Gates } from './gates.ts'
import { type Exports, instantiate } from './instantiate.ts'
import { DISPATCH, MAX_ARRIVALS, REGISTERS, Register, TAGS } from './layout.ts'
import { Plan } from './plan.ts'
import { ProfileLog } from './profile-log.ts'
import type { Exit } from './region.ts'

/** A WebAssembly instance for the hot parts of one ROM, and the host's side of its memory. */
export class CompiledCode {
  /** Code can reach only its own memory, so a machine's RAM is copied here for a run. */
  readonly ram: Int32Array
  readonly gates: Gates
  readonly longestPath: number
  /** In Hack instructions. */
  readonly size: number
  /** Tells apart the kinds of instrumentation. */
  readonly kind: string
  readonly #program: Executable
  readonly #run: Exports['run']
  readonly #registers: Int32Array
  readonly #log: ProfileLog | undefined
  readonly #watchesPointers: boolean
  readonly #tagWords: Int16Array
  #tags: Tags | undefined
  #history: History | undefined

  /** Gives undefined if the host refuses the module. */
  static compile(
    rom: DecodedRom,
    history: History,
    { watchpoints, profiler }: Probes,
    tuning: Tuning,
  ): CompiledCode | undefined {
    const { stackLimit, checks } = rom.program
    const rules = { stackLimit, checks, watchpoints, watchesPointers: mayBePointedAt(watchpoints) }
    const plan = new Plan(rom, history, tuning, rules, profiler)
    const { bytes, counted } = emitModule(plan.parts, profiler?.owners)
    const exports = instantiate(bytes)
    return exports && new CompiledCode(plan, exports, counted)
  }

  private constructor(plan: Plan, { memory: { buffer }, run }: Exports, counted: Exit[]) {
    const { program } = plan.rom
    const regions = [...plan.regions.values()]
    this.#program = program
    this.#history = plan.history
    this.#run = run
    this.ram = new Int32Array(buffer, 0, RAM_SIZE)
    this.#registers = new Int32Array(buffer, REGISTERS)
    this.#tagWords = new Int16Array(buffer, TAGS, TAG_COUNT)
    this.#watchesPointers = plan.rules.watchesPointers
    this.#log = plan.profiler && new ProfileLog(buffer, counted, plan.profiler)
    this.kind = `${this.#watchesPointers} ${!!this.#log}`
    this.size = plan.size
    this.longestPath = regions.reduce((most, { longestPath }) => Math.max(most, longestPath), 1)
    this.gates = new Gates(buffer, regions, program.rom.length)

    const { entries } = this.gates
    const dispatch = new Uint16Array(buffer, DISPATCH, ROM_SIZE)
    for (let a = 0; a < ROM_SIZE; a++) dispatch[a] = entries[jumpDestination(program, a)] ?? 0
  }

  suits({ watchpoints, profiler }: Probes): boolean {
    if (this.#watchesPointers !== mayBePointedAt(watchpoints)) return false
    return profiler && this.#log ? this.#log.suits(profiler) : !profiler && !this.#log
  }

  /** Moves an inspector's tags into this code's memory, and those of the one before out. */
  house(tags: Tags | undefined): void {
    const words = this.#tagWords
    if (!tags || tags.words === words) return
    if (this.#tags?.words === words) this.#tags.words = words.slice()
    words.set(tags.words)
    tags.words = words
    this.#tags = tags
  }

  /** Newer code has learnt from this one's misses, so they are no longer news. */
  retire(): void {
    this.#history = undefined
  }

  /** Runs from the head of a region until cycle `end` is near or the interpreter is needed. */
  run(state: MachineState, end: number, profiler: Profiler | undefined): void {
    const registers = this.#registers
    const { entries } = this.gates
    for (let region = entries[state.pc]; region; region = entries[state.pc]) {
      // No instruction logs more than one arrival, so this much fuel cannot overfill the log.
      const fuel = Math.min(end - state.cycles, profiler ? MAX_ARRIVALS : Infinity)
      registers[Register.a] = state.a
      registers[Register.d] = state.d
      registers[Register.failedHead] = -1
      if (profiler) this.#log?.begin(profiler)
      const left = this.#run(region, fuel)
      if (profiler) this.#log?.deliver(profiler, state.cycles + fuel)
      const pc = registers[Register.pc]
      state.a = registers[Register.a]
      state.d = registers[Register.d]
      state.pc = pc < 0 ? jumpDestination(this.#program, ~pc) : pc
      state.cycles += fuel - left

      const failedHead = registers[Register.failedHead]
      const hasFuel = left >= this.longestPath
      if (failedHead >= 0) this.#history?.guardFailed(failedHead, state.pc, state.a)
      else if (hasFuel) this.#history?.miss(state.pc, pc < 0)
      if (failedHead >= 0 || hasFuel || left === fuel) break
    }
  }
}

/** Guards keep pointers from the other cells, so watching those needs no code of its own. */
function mayBePointedAt(watchpoints: ReadonlySet<number>): boolean {
  for (const address of watchpoints) if (address >= STACK_BASE && address < KBD) return true
  return false
}
