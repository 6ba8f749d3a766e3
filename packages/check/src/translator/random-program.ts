import { Random } from '../tool/random.ts'
import type { Sample } from '../tool/suite-judge.ts'

/** VM commands, written with commas between them, as a file. */
export const lines = (text: string): string =>
  text
    .split(',')
    .flatMap((command) => command.trim() || [])
    .map((command) => `${command}\n`)
    .join('')

interface Callee {
  name: string
  count: number
}

const HEAP = 3000
const CLASSES = ['Main', 'Ball', 'Zoo']

/** Writes one function, or the commands outside functions. Every program that it writes ends. */
class Body {
  readonly #random: Random
  readonly #callees: Callee[]
  /** Places such as `local 2` that may be stored to, and those that hold a known value. */
  readonly #places: string[]
  readonly #readable: string[]
  #labels = 0
  #calls = 0

  constructor(random: Random, callees: Callee[], given: string[]) {
    this.#random = random
    this.#callees = callees
    this.#readable = [...given]
    const others = ['this', 'that', 'static'].flatMap((segment) =>
      random.several(3, 3, () => `${segment} ${random.pick([0, 1, 2, 3, 7, 10, 21])}`),
    )
    this.#places = [...given, ...others, `temp ${random.between(0, 7)}`]
  }

  pointers(): string {
    const pointer = (index: number): string =>
      `push constant ${HEAP + this.#random.between(0, 2000)}, pop pointer ${index}`
    return `${pointer(0)}, ${pointer(1)}`
  }

  expression(depth = 0): string {
    const random = this.#random
    const operand = (): string => this.expression(depth + 1)
    const kind = depth > 2 ? 0 : random.between(0, 5)
    if (kind === 1) return `${operand()}, ${random.pick(['neg', 'not'])}`
    if (kind === 2) return this.#comparison(depth)
    if (kind === 3 && this.#callees.length > 0 && this.#calls++ < 2) {
      return this.call(random.pick(this.#callees), depth)
    }
    if (kind > 2) return `${operand()}, ${operand()}, ${random.pick(['add', 'sub', 'and', 'or'])}`
    if (this.#readable.length > 0 && random.chance(0.6))
      return `push ${random.pick(this.#readable)}`
    const value = random.value()
    return value < 0 ? `push constant ${~value}, not` : `push constant ${value}`
  }

  call({ name, count }: Callee, depth = 0): string {
    const values = this.#random.several(count, count, () => this.expression(depth + 2))
    return `${values.join()}, call ${name} ${count}`
  }

  assignment(): string {
    const [value, place] = [this.expression(), this.#random.pick(this.#places)]
    this.#readable.push(place)
    return `${value}, pop ${place}`
  }

  /** Every function counts its labels from the same name, as compilers do. */
  branch(): string {
    const [yes, end] = [`L${this.#labels++}`, `L${this.#labels++}`]
    return `${this.expression(1)}, if-goto ${yes}, ${this.assignment()}, goto ${end},
      label ${yes}, ${this.assignment()}, label ${end}`
  }

  loop(counter: string): string {
    const top = `L${this.#labels++}`
    return `push constant ${this.#random.between(1, 3)}, pop ${counter}, label ${top},
      ${this.assignment()}, push ${counter}, push constant 1, sub, pop ${counter},
      push ${counter}, if-goto ${top}`
  }

  /** The operands are kept close, since overflow has a program of its own. */
  #comparison(depth: number): string {
    const random = this.#random
    const mask = random.pick([1, 3, 16383])
    const operand = (): string =>
      `${this.expression(depth + 2)}, push constant ${mask}, and${random.chance(0.3) ? ', neg' : ''}`
    return `${operand()}, ${operand()}, ${random.pick(['eq', 'gt', 'lt'])}`
  }
}

const indexed = (segment: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${segment} ${index}`)

/** Commands of project 7 alone. Each value is left on the stack too, where it is compared. */
export function randomCommands(seed: number): Sample {
  const random = new Random(seed)
  const body = new Body(random, [], [...indexed('local', 4), ...indexed('argument', 3)])
  const parts = random.several(14, 14, () => `${body.assignment()}, ${body.expression()}`)
  const name = `Random${seed}`
  const files = { [`${name}.vm`]: lines(`${body.pointers()}, ${parts.join()}`) }
  return { name, feature: 'random programs of project 7', files }
}

/** Functions in several files, each of which calls only those before it. */
export function randomCalls(seed: number): Sample {
  const random = new Random(seed)
  const callees: Callee[] = []
  const texts: Record<string, string> = {}
  for (let number = 0; number < 4; number++) {
    const file = CLASSES[number % CLASSES.length]
    const [count, locals] = [random.between(0, 3), random.between(0, 4)]
    const given = [...indexed('argument', count), ...indexed('local', locals)]
    const body = new Body(random, callees.slice(0, 3), given)
    const callee = { name: `${file}.f${number}`, count }
    texts[file] = `${texts[file] ?? ''}, function ${callee.name} ${locals + 1}, ${body.pointers()},
      ${body.assignment()}, ${body.branch()}, ${body.loop(`local ${locals}`)},
      ${body.expression()}, return`
    callees.push(callee)
  }
  const main = new Body(random, [], [])
  const calls = callees.map((callee) => main.call(callee))
  texts.Sys = `function Sys.init 0, ${main.pointers()}, ${calls.join()}, label L0, goto L0`
  const files = Object.entries(texts).map(([file, text]) => [`${file}.vm`, lines(text)])
  const feature = 'random programs of project 8'
  return { name: `RandomCalls${seed}`, feature, files: Object.fromEntries(files) }
}
