import type { Program } from '@nandpack/core'
import { textOnScreen } from '../screen/font.ts'
import type { Machine, Registers } from '../types/run.ts'
import { currentVersion, HackMachine } from './machine.ts'
import { type Outcome, Processor } from './processor.ts'

/** Another computer than ours, such as one built from a user's chips, with a ROM in it. */
export interface Hardware {
  /** Writes to it reach the computer. */
  readonly ram: Int16Array
  /** Those that can be seen. */
  readonly registers: Partial<Registers>
  run(cycles: number): void
}

export interface HardwareMachine<Computer extends Hardware> extends Machine {
  /** A new one after each reset and reload. */
  readonly hardware: Computer
  text(): string
}

/**
 * A machine whose RAM, screen and registers are those of the hardware, faults and all. Bare hardware
 * has no notion of a halt, a fault or a key that was read, so our CPU runs beside it to tell those.
 */
export function createHardwareMachine<Computer extends Hardware>(
  program: Program,
  build: (program: Program) => Computer,
): HardwareMachine<Computer> {
  return new MachineOnHardware(new PacingProcessor(currentVersion(program), build))
}

/** Has the hardware run every cycle that our CPU does. */
class PacingProcessor<Computer extends Hardware> extends Processor {
  hardware: Computer
  /** The hardware's RAM, in the form that a machine shows. */
  readonly ram = new Int32Array(this.cpu.ram.length)
  readonly #build: (program: Program) => Computer

  constructor(program: Program, build: (program: Program) => Computer) {
    super(program)
    this.#build = build
    this.hardware = build(program)
  }

  override run(budget: number): Outcome {
    const start = this.cpu.cycles
    const outcome = super.run(budget)
    this.hardware.run(this.cpu.cycles - start)
    this.ram.set(this.hardware.ram)
    return outcome
  }

  override write(address: number, value: number): void {
    super.write(address, value)
    this.ram[address] = this.hardware.ram[address] = this.cpu.ram[address]
  }

  override reset(): void {
    super.reset()
    this.#restart(this.program)
  }

  override load(program: Program): void {
    this.#restart(program)
    super.load(program)
  }

  #restart(program: Program): void {
    this.hardware = this.#build(program)
    this.ram.fill(0)
  }
}

class MachineOnHardware<Computer extends Hardware> extends HackMachine {
  readonly #processor: PacingProcessor<Computer>

  constructor(processor: PacingProcessor<Computer>) {
    super(processor)
    this.#processor = processor
  }

  get hardware(): Computer {
    return this.#processor.hardware
  }

  override get ram(): Machine['ram'] {
    return this.#processor.ram
  }

  override get registers(): Registers {
    return { ...super.registers, ...this.hardware.registers }
  }

  text(): string {
    return textOnScreen(this.program, this.ram)
  }
}
