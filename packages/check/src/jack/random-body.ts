import { KBD } from '@nandpack/core'
import type { Random, Shapes } from '../tool/random.ts'

/** What the classes of one random program share. */
export interface Setting {
  random: Random
  /** A term whose value no compiler can know. */
  input(): string
  /** Where each class has its static array, and what makes each object's own. */
  table: number
  items: string
}

export interface Subroutine {
  className: string
  name: string
  kind: 'function' | 'method'
  /** The first parameter of a recursive one is its depth. */
  parameters: number
  recursive: boolean
  /** Roughly the VM steps that a call takes. */
  cost: number
}

const STEPS_IN_A_CALL = 2500

/** Writes the statements of one subroutine. Every class has the same variables (see random-classes.ts). */
export class Body {
  readonly random: Random
  readonly numbers = ['a', 'b', 's', 't']
  readonly counters: string[] = []
  readonly arrays = ['table']
  readonly #input: () => string
  readonly #self: Subroutine
  readonly #callable: Subroutine[]
  #repeats: number
  #nesting = 0

  constructor({ random, input }: Setting, self: Subroutine, callable: Subroutine[]) {
    this.random = random
    this.#input = input
    this.#self = self
    this.#callable = callable
    this.#repeats = self.recursive ? 4 : 1
    for (let index = 0; index < self.parameters; index++) {
      ;(self.recursive && index === 0 ? this.counters : this.numbers).push(`p${index}`)
    }
    if (self.kind === 'method') {
      this.numbers.push('x', 'y')
      this.arrays.push('items')
    }
  }

  /** Whether there was room for so many more steps. */
  spend(steps: number): boolean {
    const cost = this.#self.cost + steps * this.#repeats
    if (cost < STEPS_IN_A_CALL || steps < 30) this.#self.cost = cost
    return this.#self.cost === cost
  }

  within(times: number, write: () => string): string {
    const repeats = this.#repeats
    this.#repeats *= times
    this.#nesting++
    const text = write()
    this.#nesting--
    this.#repeats = repeats
    return text
  }

  literal(): string {
    const value = this.random.value()
    if (value === -1 || value === 0) return this.random.pick([`${value}`, `${value !== 0}`])
    return value === -32768 ? '(~32767)' : `${value}`
  }

  call(callee: Subroutine, depth = `${this.term()} & 3`): string {
    const { className, name, kind, parameters, recursive } = callee
    const values = this.random.several(parameters, parameters, (index) =>
      recursive && index === 0 ? depth : this.term(),
    )
    const own = this.#self.kind === 'method' && this.#self.className === className
    const receiver = own && this.random.chance(0.7) ? '' : `one${className}.`
    return `${kind === 'method' ? receiver : `${className}.`}${name}(${values.join(', ')})`
  }

  anyCall(): string | undefined {
    const callee = this.random.pick(this.#callable)
    return callee && this.spend(callee.cost) ? this.call(callee) : undefined
  }

  element(): string {
    const { random } = this
    const index = random.chance(0.4) ? random.between(0, 7) : `${this.term()} & 7`
    return `${random.pick(this.arrays)}[${index}]`
  }

  term(): string {
    const { random } = this
    this.spend(3)
    if (random.chance(1.4 / (2 + this.#nesting ** 1.5))) {
      const shaped = this.within(1, () => random.shape(TERMS, this, 0.8) ?? '')
      if (shaped) return shaped
    }
    const kind = random.fraction()
    if (kind < 0.6) return random.pick([...this.numbers, ...this.counters, ...this.counters])
    if (kind < 0.85) return this.literal()
    return this.#input()
  }

  condition(): string {
    const { random } = this
    const comparison = (): string => `(${this.term()} ${random.pick([...'<>=<>'])} ${this.term()})`
    const kind = random.fraction()
    if (kind < 0.6) return comparison()
    if (kind < 0.75) return `(~${comparison()})`
    return kind < 0.9 ? `(${comparison()} ${random.pick([...'&|'])} ${comparison()})` : this.term()
  }

  block(most: number): string {
    const statement = (): string =>
      (this.#nesting < 4 && this.random.chance(0.75) && this.random.shape(STATEMENTS, this, 0.7)) ||
      show(this)
    return this.within(1, () => this.random.several(1, most, statement).join('\n'))
  }
}

function show(body: Body): string {
  body.spend(25)
  return `do Out.show(${body.term()});`
}

function loop(body: Body): string | undefined {
  const { random, counters } = body
  const counter = ['i', 'j'].find((name) => !counters.includes(name))
  if (!counter) return undefined
  const [start, test, step] = random.pick([
    ['0', `${counter} < ${random.between(0, 5)}`, '+ 1'],
    ['0', `${counter} < (${body.term()} & 3)`, '+ 1'],
    [`${body.term()} & 3`, `${counter} > 0`, '- 1'],
    ['3', `~(${counter} < 0)`, '- 1'],
    ['32765', `${counter} > 0`, '+ 1'],
    ['4096', `~(${counter} = 0)`, `+ ${counter}`],
  ])
  counters.push(counter)
  const statements = body.within(4, () => body.block(3))
  counters.pop()
  return `let ${counter} = ${start};
    while (${test}) { ${statements}\nlet ${counter} = ${counter} ${step}; }`
}

const TERMS: Shapes<Body, string | undefined> = {
  sum: [6, (body) => `(${body.term()} ${body.random.pick([...'+-&|+-'])} ${body.term()})`],
  unary: [1, (body) => `(${body.random.pick([...'-~'])}${body.term()})`],
  condition: [2, (body) => body.condition()],
  product: [1, (body) => (body.spend(400) ? `(${body.term()} * ${body.term()})` : undefined)],
  quotient: [
    0.5,
    (body) => (body.spend(900) ? `(${body.term()} / (${body.term()} | 64))` : undefined),
  ],
  abs: [0.5, (body) => `Math.abs(${body.term()})`],
  element: [2, (body) => body.element()],
  call: [4, (body) => body.anyCall()],
  key: [0.5, () => `Memory.peek(${KBD})`],
}

const STATEMENTS: Shapes<Body, string | undefined> = {
  let: [6, (body) => `let ${body.random.pick(body.numbers)} = ${body.term()};`],
  store: [3, (body) => `let ${body.element()} = ${body.term()};`],
  if: [2, (body) => `if (${body.condition()}) { ${body.block(2)} }`],
  else: [2, (body) => `if (${body.condition()}) { ${body.block(2)} } else { ${body.block(2)} }`],
  while: [2, loop],
  return: [0.7, (body) => `if (${body.condition()}) { return ${body.term()}; }`],
  do: [2, (body) => `do ${body.anyCall() ?? 'Out.show(0)'};`],
  string: [
    0.5,
    (body) => {
      const letters = body.random.several(1, 60, () => body.random.pick([...'Hack VM, 0 to 9!']))
      return body.spend(30 * letters.length) ? `do Out.text("${letters.join('')}");` : undefined
    },
  ],
  sprite: [
    0.5,
    (body) => {
      const poke = (row: number): string =>
        `do Memory.poke(a + ${16384 + 32 * row}, ${body.literal()});`
      if (!body.spend(400)) return undefined
      return `let a = a & 255;\n${body.random.several(3, 60, poke).join('\n')}`
    },
  ],
}
