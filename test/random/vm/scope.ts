import type { Random } from '@nandpack/check'

/**
 * VM commands, separated by commas or line ends. Three things in it are settled last (see
 * `finish`): `#5` pushes a constant that may be changed freely, `@5` is a label, and `%1` is the
 * index one above the function's last local.
 */
export type Code = string

/** A `depth` is small, and bounds a recursion. A `pointer` has eight usable cells after it. */
export type Parameter = 'number' | 'pointer' | 'depth'

export interface Signature {
  name: string
  file: string
  parameters: Parameter[]
  /** Roughly the steps that a call takes. */
  cost: number
  /** The most that a `depth` may be: one less than a power of two. */
  deepest: number
  /** Whether it reaches past its arguments, and so must be given no spare ones. */
  exact: boolean
  called: boolean
}

/** What the functions of one program share. */
export interface World {
  random: Random
  wild: boolean
  /** The most statements in a row. Small programs are quicker, and most faults show in them. */
  size: number
  /** The functions written so far. Only these are called freely, so every program ends. */
  callable: Signature[]
  neverReturning: Signature[]
  /** How many more long tables to write. */
  tables: number
  labels: number
  results: number
}

const STEPS_IN_A_CALL = 1200

/** The function being written. */
export class Scope {
  readonly world: World
  readonly random: Random
  readonly signature: Signature
  locals = 0
  /** Variables, such as `local 2`, that may be given any value. */
  readonly numbers: string[] = []
  readonly pointers: string[] = []
  /** Loop counters and depths: to be read, but changed only by their owner. */
  readonly counters: string[] = []
  /** Labels that leave or continue the loops around this point. */
  readonly exits: string[] = []
  hasThis = false
  /** How many times the code being written runs in one call. */
  repeats = 1
  nesting = 0
  /** Whether it has locals. Code outside functions makes do with statics. */
  framed = true
  mayReturn = true

  constructor(world: World, signature: Signature) {
    this.world = world
    this.random = world.random
    this.signature = signature
    const lists = { number: this.numbers, pointer: this.pointers, depth: this.counters }
    signature.parameters.forEach((kind, index) => {
      lists[kind].push(`argument ${index}`)
    })
  }

  label(): string {
    return `@${this.world.labels++}`
  }

  /** A variable that nothing else in this function uses. */
  fresh(): string {
    return this.framed ? `local ${this.locals++}` : `static ${20 + this.locals++}`
  }

  spend(steps: number): void {
    this.signature.cost += steps * this.repeats
  }

  affords(steps: number): boolean {
    return this.signature.cost + steps * this.repeats < STEPS_IN_A_CALL
  }

  /** Writes code that lies one level deeper and runs `times` times. */
  within(times: number, write: () => Code): Code {
    const { repeats } = this
    this.repeats *= Math.max(times, 1)
    this.nesting++
    const code = write()
    this.nesting--
    this.repeats = repeats
    return code
  }

  /** Whether this is a wild program that likes the feature. */
  dares(feature: string): boolean {
    return this.world.wild && this.random.liking(feature, 0.25) > 0
  }
}
