import { CompileError, counted, isError, stemOf } from '@nandpack/core'
import type { Harness } from '@nandpack/harness'
import { type Chip, costOf, describeDivergence, gatherComputer, Lockstep } from '@nandpack/hdl'
import type { MachineView } from './machine-view.ts'

/**
 * The user's own computer, kept at the same cycle as a harness. The harness decides when to stop,
 * and what is shown comes from the gates.
 */
export class OwnComputer {
  readonly #harness: Harness
  readonly #chip: Chip
  readonly #description: string
  #gates: Lockstep

  /** Starts at the harness's reset. Throws `CompileError`. */
  constructor(harness: Harness, files: Record<string, string>) {
    const { chip, used } = gatherComputer(files)
    const { nands, builtIns } = costOf(chip)
    const names = used.map(({ file, passedOver }) => (passedOver.length > 0 ? file : stemOf(file)))
    this.#harness = harness
    this.#chip = chip
    this.#description = `On your ${counted(nands, 'Nand')}: ${names.join(', ')}. Built in: ${builtIns.join(', ')}.`
    this.#gates = this.#start()
  }

  restart(): void {
    this.#gates = this.#start()
  }

  /** Call it before the harness's RAM is changed from outside, and `copy` after. */
  catchUp(): void {
    this.#gates.run(this.#harness.cycles - this.#gates.cycles)
  }

  copy(address: number): void {
    this.#gates.ram[address] = this.#harness.peek(address)
  }

  get ram(): Int16Array {
    this.catchUp()
    return this.#gates.ram.slice()
  }

  /** The harness's view, with what the gates hold. */
  show(view: MachineView): MachineView {
    const { ram } = this
    const { divergence, registers } = this.#gates
    const wrong = divergence && describeDivergence(this.#harness.program, divergence)
    return {
      ...view,
      ram,
      registers: { ...view.registers, ...registers },
      canStepBack: false,
      message: wrong ?? view.message,
      note: this.#description,
      // They tell of our CPU, which the gates no longer agree with.
      ...(wrong && { frames: [], statics: [] }),
    }
  }

  #start(): Lockstep {
    const gates = new Lockstep(this.#chip, this.#harness.program.rom)
    gates.ram.set(this.#harness.ram)
    return gates
  }
}

/** The computer, or why the program cannot run on it. */
export function ownComputerFor(
  harness: Harness,
  files: Record<string, string>,
): OwnComputer | string {
  const { fits, rom } = harness.program
  if (!fits)
    return `${counted(rom.length, 'word')} do not fit your computer's ROM. Choose \`size\`.`
  try {
    return new OwnComputer(harness, files)
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    const [{ file, line, message }] = error.diagnostics.filter(isError)
    return `Your computer cannot be built. ${file}:${line}: ${message}.`
  }
}
