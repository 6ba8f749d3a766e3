import { MemoryCache } from './memory-cache.ts'

/** In characters of source. What is made from them takes some tens of times as many bytes. */
const MEMORY_CAPACITY = 8 * 2 ** 20

export interface Entry {
  inputs: string[]
  value: object
}

/** Where results outlive the process. */
export interface Store {
  read(inputs: string[]): object | undefined
  write(slot: string, entry: Entry): void
}

/**
 * Results by their inputs. Memory holds the latest result for each slot (a file or a program), so
 * that editing does not make it grow. The store, where there is one, holds earlier ones too.
 */
export class Cache {
  readonly #memory = new MemoryCache<Entry>(MEMORY_CAPACITY)
  readonly #store?: Store

  constructor(store?: Store) {
    this.#store = store
  }

  /**
   * The value that `inputs` determine. Only if neither memory nor the store has it is `make` called.
   * The first slot is the result's own. Any others are shared with results that may be the same.
   */
  obtain<Value extends object>(slots: string[], inputs: string[], make: () => Value): Value {
    const known = slots.map((slot) => this.#memory.get(slot))
    let entry = known.find((candidate) => candidate && areEqual(candidate.inputs, inputs))
    if (!entry) {
      // What differs from the last build is an edit, and the store has seldom seen one before.
      const stored = known[0] ? undefined : this.#store?.read(inputs)
      entry = { inputs, value: stored ?? make() }
      if (!stored) this.#store?.write(slots[0], entry)
    }
    if (entry !== known[0]) for (const slot of slots) this.#memory.set(slot, entry, weightOf(entry))
    return entry.value as Value
  }
}

const weightOf = ({ inputs }: Entry): number => inputs.reduce((sum, text) => sum + text.length, 0)

function areEqual(left: string[], right: string[]): boolean {
  return left.length === right.length && left.every((text, index) => text === right[index])
}
