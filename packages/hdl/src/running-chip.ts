import { quote, suggest } from '@nandpack/core'
import { type Chip, type Pin, topOf } from './design/design.ts'
import { flatten } from './flatten.ts'
import { storedGates } from './netlist/netlist.ts'
import { Simulator } from './simulate/simulator.ts'
import { type ChipVariable, findVariable, variableNames } from './simulate/variables.ts'

/** A chip with values on its pins and in its parts. All start at 0. */
export class RunningChip {
  #chip: Chip
  #simulator: Simulator
  readonly #variables = new Map<string, ChipVariable | undefined>()

  constructor(chip: Chip) {
    this.#chip = chip
    this.#simulator = new Simulator(flatten(chip))
  }

  get chip(): Chip {
    return this.#chip
  }

  /** Goes on as another version of the chip. Inputs keep their values, and all else starts at 0. */
  replace(chip: Chip): this {
    const inputs = this.#chip.inputs.map((pin) => ({ ...pin, value: this.get(pin.name) }))
    this.#simulator = new Simulator(flatten(chip))
    this.#chip = chip
    this.#variables.clear()
    for (const { name, width, value } of inputs) {
      if (chip.inputs.some((pin) => pin.name === name && pin.width === width)) this.set(name, value)
    }
    return this.eval()
  }

  /** The chip's internal pins. */
  get wires(): Pin[] {
    return topOf(this.chip).wires
  }

  /** As the course writes it: `3` after three cycles, and `3+` after the next tick. */
  get time(): string {
    return `${this.#simulator.cycles}${this.isAfterTick ? '+' : ''}`
  }

  /** Whether anything in it holds a value from one cycle to the next. */
  get isClocked(): boolean {
    return storedGates(this.#simulator.netlist).length > 0
  }

  get isAfterTick(): boolean {
    return this.#simulator.stored !== undefined
  }

  /** Everything that `get` takes. */
  get variableNames(): string[] {
    return variableNames(topOf(this.chip), this.#simulator)
  }

  variable(name: string): ChipVariable | undefined {
    if (!this.#variables.has(name)) {
      this.#variables.set(name, findVariable(topOf(this.chip), this.#simulator, name))
    }
    return this.#variables.get(name)
  }

  /** A pin, an internal pin, or a built-in part's state such as `RAM16K[5]`. 16 bits are signed. */
  get(name: string): number {
    return this.#variable(name).get()
  }

  /** Sets an input, or a built-in part's state. Outputs follow at the next `eval` or clock. */
  set(name: string, value: number | boolean): this {
    const { width, set } = this.#variable(name)
    if (!set) throw new Error(`${quote(name)} is not an input of ${this.chip.name}`)
    if (!fitsWidth(Number(value), width)) {
      throw new RangeError(`${quote(String(value))} does not fit the ${width}-bit ${quote(name)}`)
    }
    set(Number(value))
    return this
  }

  /** Lets the outputs settle. */
  eval(): this {
    this.#simulator.settle()
    return this
  }

  /** The first half of a cycle: settles, and then clocked parts store their inputs. */
  tick(): this {
    this.#expectPhase(false)
    this.#simulator.tick()
    return this
  }

  /** The second half: clocked parts show what they stored, and the outputs settle. */
  tock(): this {
    this.#expectPhase(true)
    this.#simulator.tock()
    return this
  }

  /** `cycles` ticks and tocks, with the inputs as they are. Long runs go through WebAssembly. */
  run(cycles: number): this {
    this.#expectPhase(false)
    if (!Number.isSafeInteger(cycles) || cycles < 0) {
      throw new RangeError(`${quote(String(cycles))} is not a number of cycles`)
    }
    this.#simulator.run(cycles)
    return this
  }

  /** Fills a built-in memory from its first word, and clears the rest: `load('ROM32K', rom)`. */
  load(part: string, words: ArrayLike<number>): this {
    const { netlist, offsets } = this.#simulator
    const index = netlist.memories.findIndex(({ name }) => name === part)
    if (index < 0) throw new Error(`${this.chip.name} has no built-in part ${quote(part)}`)
    const { size } = netlist.memories[index]
    if (words.length > size) throw new RangeError(`${words.length} words do not fit ${part}`)
    this.#simulator.words.fill(0, offsets[index], offsets[index] + size).set(words, offsets[index])
    return this.eval()
  }

  #variable(name: string): ChipVariable {
    const variable = this.variable(name)
    if (variable) return variable
    const names = this.variableNames
    const advice = suggest(name, names) ?? `It has ${names.slice(0, 40).join(', ')}.`
    throw new Error(`${this.chip.name} has no ${quote(name)}. ${advice}`)
  }

  #expectPhase(afterTick: boolean): void {
    if (this.isAfterTick === afterTick) return
    throw new Error(`A ${afterTick ? 'tick' : 'tock'} comes next: the two take turns`)
  }
}

/** Whether the value is one of `width` bits, signed or not. */
export const fitsWidth = (value: number, width: number): boolean =>
  Number.isInteger(value) && value >= -(2 ** (width - 1)) && value < 2 ** width
