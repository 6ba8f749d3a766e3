import { textOf } from '@nandpack/compiler'
import { type Options, originAt, type Program } from '@nandpack/core'
import { Cpu } from '@nandpack/emulator'
import { commandsIn } from '../profile/commands.ts'
import { type Counted, profiled } from '../profile/profile.ts'
import { type Outcome, Processor } from '../run/processor.ts'
import { commandCounts } from './command-counts.ts'
import { type Coverage, pathOf, startedCoverage, type Whereabouts } from './coverage.ts'

const LONGEST_LAP = 10_000

/** The optimizer removes, merges and moves lines, so what its code does says little about them. */
export const canBeCovered = ({ optimize }: Options): boolean =>
  optimize !== 'speed' && optimize !== 'size'

/** A processor that tells the started coverage, if there is one, what it has run. */
export class CountingProcessor extends Processor {
  /** Where the program's sources are, if the program does not say. */
  whereabouts: Whereabouts | undefined
  /** With the CPU's profile as it was when counts were last handed over. */
  #counting: { coverage: Coverage; handed: Counted } | undefined
  /** The cycle count of the last halt. */
  #haltedAt: number | undefined

  override run(budget: number): Outcome {
    this.#count()
    const outcome = super.run(budget)
    if (outcome.reason === 'halt' && this.#counting) this.#addHaltLoop(this.#counting.coverage)
    return outcome
  }

  override tick(budget: number): Outcome {
    this.#count()
    return super.tick(budget)
  }

  override reset(): void {
    this.losingProfile(() => super.reset())
  }

  override load(program: Program, options?: { keepRam?: boolean }): void {
    this.losingProfile(() => super.load(program, options))
  }

  /** Runs an action that restarts or ends the CPU's profile, and keeps what that had counted. */
  losingProfile<Result>(action: () => Result): Result {
    this.#handOver()
    this.#counting = this.#haltedAt = undefined
    return action()
  }

  #count(): void {
    const coverage = startedCoverage()
    if (!coverage) return
    const { cpu, program } = this
    const { folder } = this.whereabouts ?? program
    if (!folder || !program.classes || !canBeCovered(program.options)) return
    if (this.#counting?.coverage !== coverage) {
      if (!cpu.profile()) cpu.startProfile(profiled(program))
      this.#counting = { coverage, handed: cpu.profile() as Counted }
    }
    coverage.expect(this.#handOver)
  }

  readonly #handOver = (): void => {
    const now = this.#counting && this.cpu.profile()
    if (!this.#counting || !now) return
    this.#add(this.#counting.coverage, now, this.#counting.handed)
    this.#counting.handed = now
  }

  /** The machine halts on reaching its last loop, whose lines would seem never to have run. */
  #addHaltLoop(coverage: Coverage): void {
    const { cpu, program } = this
    if (this.#haltedAt === cpu.cycles || !originAt(program, cpu.pc)) return
    this.#haltedAt = cpu.cycles
    // With a ROM of its own, it leaves this CPU's compiled code alone.
    const copy = new Cpu({ ...program, rom: program.rom.slice() })
    copy.restore(cpu.snapshot())
    copy.startProfile(profiled(program))
    const before = copy.profile() as Counted
    do copy.tick(1)
    while (copy.pc !== cpu.pc && copy.cycles < cpu.cycles + LONGEST_LAP)
    this.#add(coverage, copy.profile() as Counted, before)
  }

  #add(coverage: Coverage, now: Counted, before: Counted): void {
    const { program } = this
    const words = now.counts.map((count, address) => count - before.counts[address])
    const calls = new Map(
      profiled(program).map(({ name }, index) => {
        return [name, now.functions[index].calls - before.functions[index].calls]
      }),
    )
    for (const [index, file] of program.sourceMap.files.entries()) {
      const path = pathOf(this.whereabouts ?? program, file, textOf(program, file))
      const owner = program.classes?.[index]
      if (!path || !owner) continue
      const commands = commandsIn(owner)
      coverage.addCommands(path, commands, commandCounts(program, file, commands, { words, calls }))
    }
  }
}
