import { Random } from '@nandpack/check'

const VECTOR_SIZE = 4
const STRINGS = ['"abcd"', '"\\"q\\" \\\\"', '"x\\ny;)"']

interface Callee {
  name: string
  parameters: number
}

/** Writes the forms of one function. Addresses never reach a number, since the OS picks them. */
class Body {
  readonly counters: string[] = []
  readonly #random: Random
  readonly #variables: string[]
  readonly #callees: Callee[]

  constructor(random: Random, variables: string[], callees: Callee[]) {
    this.#random = random
    this.#variables = variables
    this.#callees = callees
  }

  number(depth: number): string {
    const random = this.#random
    const part = (): string => this.number(depth - 1)
    const leaves = [String(random.value()), random.pick(['low', 'mid', 'high'])]
    const leaf = random.pick(random.chance(0.6) ? this.#variables : leaves)
    if (depth === 0 || random.chance(0.1)) return leaf
    const form = random.shape<undefined, string>(
      {
        sum: [3, () => `(${random.pick(['+', '-'])} ${part()} ${part()})`],
        product: [1, () => `(* ${part()} ${part()})`],
        quotient: [1, () => `(/ ${part()} (nonzero ${part()}))`],
        unguarded: [0.1, () => `(/ ${part()} ${part()})`],
        comparison: [3, () => `(${random.pick(['=', '<', '>'])} ${part()} ${part()})`],
        if: [3, () => `(if ${random.several(2, 3, part).join(' ')})`],
        do: [2, () => `(do ${random.several(0, 3, part).join(' ')})`],
        set: [3, () => `(set ${random.pick(this.#variables)} ${part()})`],
        while: [1, () => this.#loop(part)],
        vec: [2, () => `(vec ${this.#element(part)})`],
        setv: [2, () => `(setv ${this.#element(part)} ${part()})`],
        print: [0.5, () => `(do (sys 1 ${part()}) (sys 2 ${random.pick([10, 44, 128])}))`],
        call: [2, () => this.#call(part)],
      },
      undefined,
      0.8,
    )
    return form ?? leaf
  }

  #loop(part: () => string): string {
    const counter = `i${this.counters.length}`
    this.counters.push(counter)
    const step = `(set ${counter} (- ${counter} 1))`
    const test = this.#random.pick([counter, `(> ${counter} 0)`, `(if ${counter} ${part()})`])
    return `(do (set ${counter} ${this.#random.between(0, 3)}) (while ${test} (do ${part()} ${step})))`
  }

  #element(part: () => string): string {
    const random = this.#random
    const others = [random.pick(STRINGS), `(new ${VECTOR_SIZE})`, `(if ${part()} u v)`, '(set u v)']
    const vector = random.chance(0.6) ? random.pick(['u', 'v']) : random.pick(others)
    const index = random.chance(0.5)
      ? random.between(0, VECTOR_SIZE - 1)
      : `(< ${part()} ${part()})`
    return random.chance(0.2) ? `(+ ${vector} 1) -1` : `${vector} ${index}`
  }

  #call(part: () => string): string {
    const { name, parameters } = this.#random.pick(this.#callees)
    return `(${[name, ...Array.from({ length: parameters }, part)].join(' ')})`
  }
}

/** A Nut program that ends, and prints all that it has computed. */
export function nutProgram(seed: number): string {
  const random = new Random(seed)
  const callees: Callee[] = [{ name: 'nonzero', parameters: 1 }]
  const forms = [
    '(let g h fuel u v)',
    `(enum ${random.between(-3, 3)} low mid high)`,
    '(def nonzero n () (if n n 7))',
    '(def show n () (do (sys 1 n) (sys 2 44)))',
  ]
  for (let index = random.between(1, 4); index > 0; index--) {
    const parameters = ['a', 'b', 'h'].slice(0, random.between(0, 3))
    const callee = { name: `f${index}`, parameters: parameters.length }
    const recurs = random.chance(0.4)
    const body = new Body(
      random,
      [...parameters, 'x', 'g', 'h'],
      recurs ? [...callees, callee] : callees,
    )
    const form = body.number(4)
    const guarded = recurs ? `(if (< (set fuel (+ fuel 1)) 20) ${form} x)` : form
    const locals = ['x', ...body.counters].join(' ')
    forms.push(`(def ${callee.name} (${parameters.join(' ')}) (${locals})\n  ${guarded})`)
    callees.push(callee)
  }
  const body = new Body(random, ['x', 'y', 'g', 'h'], callees)
  const results = [
    ...random.several(2, 4, () => body.number(4)),
    ...callees.map(({ name, parameters }) => `(${name}${` ${random.value()}`.repeat(parameters)})`),
    ...['x', 'y', 'g', 'h', '(vec u 0)', '(vec u 1)', '(vec v 1)', '(vec v 3)'],
  ]
  forms.push(`(def main () (x y ${body.counters.join(' ')})
    (do (set u (new ${VECTOR_SIZE})) (set v (new ${VECTOR_SIZE}))
    ${results.map((result) => `(show ${result})`).join('\n')}))`)
  return (random.chance(0.5) ? forms.reverse() : forms).join('\n')
}
