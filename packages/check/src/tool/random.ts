import { seededFractions, toWord } from '@nandpack/core'

/** Where comparisons, negation and sums go wrong. */
export const EDGES = [32767, -32767, -32768, 32766, 16384, -16384, 16383, 20000, -20000, 255, 256]

/** Ways to make something, by name, each with its weight. */
export type Shapes<Input, Output> = Record<string, [weight: number, (input: Input) => Output]>

/** The choices behind one program. The same seed gives the same ones. */
export class Random {
  /** From 0 up to but not including 1. */
  readonly fraction: () => number
  readonly #likings = new Map<string, number>()
  /** A few values that recur, so that comparisons meet their boundaries. */
  readonly #favourites: number[] = []

  constructor(seed: number) {
    this.fraction = seededFractions(seed)
    for (let count = 0; count < 3; count++) this.#favourites.push(this.#freshValue())
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1))
  }

  chance(probability: number): boolean {
    return this.fraction() < probability
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)]
  }

  several<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index))
  }

  value(): number {
    if (this.chance(0.7)) return this.#freshValue()
    return toWord(this.pick(this.#favourites) + this.between(-1, 1))
  }

  /**
   * How much this program likes a feature: not at all, somewhat or a lot. Programs that leave out
   * most features find more faults than programs that have a little of each.
   */
  liking(feature: string, probability = 0.6): number {
    let liking = this.#likings.get(feature)
    if (liking === undefined) {
      liking = this.chance(probability) ? this.pick([1, 1, 4]) : 0
      this.#likings.set(feature, liking)
    }
    return liking
  }

  /** One of the shapes that this program likes; undefined if it likes none, or none applies. */
  shape<Input, Output>(
    shapes: Shapes<Input, Output | undefined>,
    input: Input,
    probability?: number,
  ): Output | undefined {
    let total = 0
    let chosen: string | undefined
    for (const name in shapes) {
      const weight = shapes[name][0] * this.liking(name, probability)
      total += weight
      if (weight > 0 && this.chance(weight / total)) chosen = name
    }
    return chosen === undefined ? undefined : shapes[chosen][1](input)
  }

  #freshValue(): number {
    const kind = this.fraction()
    if (kind < 0.3) return this.between(-1, 2)
    if (kind < 0.6) return this.between(-4, 17)
    if (kind < 0.85) return this.pick(EDGES)
    return kind < 0.9 ? toWord(1 << this.between(0, 15)) : this.between(-32768, 32767)
  }
}
