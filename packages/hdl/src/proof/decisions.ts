/**
 * Binary decision diagrams. Each function of the variables has exactly one diagram, so two circuits
 * agree on every input exactly when their diagrams are the same number.
 */

/** A function: 0 and 1 are the constants, and any other is a node. */
export type Bit = number

/** Three of them must fit a key of 53 bits. */
const MAX_NODES = 2 ** 17

/** Some functions, such as a product, have no small diagram. */
export class TooComplex {}

export class Decisions {
  /** For each node, the variable that it tests, and the function for each of its values. */
  readonly #variables = [Infinity, Infinity]
  readonly #lows: Bit[] = [0, 1]
  readonly #highs: Bit[] = [0, 1]
  readonly #nodes = new Map<number, Bit>()
  readonly #results = new Map<number, Bit>()
  #variableCount = 0

  /** A new variable, tested after those made before it. */
  variable(): Bit {
    return this.#node(this.#variableCount++, 0, 1)
  }

  /** `condition ? then : otherwise` */
  choose(condition: Bit, then: Bit, otherwise: Bit): Bit {
    if (condition <= 1 || then === otherwise) return condition ? then : otherwise
    if (then === 1 && otherwise === 0) return condition
    const key = keyOf(condition, then, otherwise)
    const known = this.#results.get(key)
    if (known !== undefined) return known
    if (this.#results.size > 8 * MAX_NODES) throw new TooComplex()
    const variables = this.#variables
    const first = Math.min(variables[condition], variables[then], variables[otherwise])
    const low = this.#chooseIn(this.#lows, first, condition, then, otherwise)
    const high = this.#chooseIn(this.#highs, first, condition, then, otherwise)
    const result = this.#node(first, low, high)
    this.#results.set(key, result)
    return result
  }

  not(a: Bit): Bit {
    return this.choose(a, 0, 1)
  }

  and(a: Bit, b: Bit): Bit {
    return this.choose(a, b, 0)
  }

  or(a: Bit, b: Bit): Bit {
    return this.choose(a, 1, b)
  }

  xor(a: Bit, b: Bit): Bit {
    return a === b ? 0 : this.choose(a, this.not(b), b)
  }

  /** `choose`, with `variable` given the value that `branches` is for. */
  #chooseIn(branches: Bit[], variable: number, a: Bit, b: Bit, c: Bit): Bit {
    const variables = this.#variables
    return this.choose(
      variables[a] === variable ? branches[a] : a,
      variables[b] === variable ? branches[b] : b,
      variables[c] === variable ? branches[c] : c,
    )
  }

  #node(variable: number, low: Bit, high: Bit): Bit {
    if (low === high) return low
    const key = keyOf(variable, low, high)
    let node = this.#nodes.get(key)
    if (node === undefined) {
      node = this.#variables.push(variable) - 1
      if (node >= MAX_NODES) throw new TooComplex()
      this.#lows.push(low)
      this.#highs.push(high)
      this.#nodes.set(key, node)
    }
    return node
  }
}

const keyOf = (a: number, b: number, c: number): number => (a * MAX_NODES + b) * MAX_NODES + c

/** What `work` gives, or undefined where its diagrams grow too large. */
export function ifSimpleEnough<Result>(work: (decisions: Decisions) => Result): Result | undefined {
  try {
    return work(new Decisions())
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error
  }
}
