import { followProgram, latestProgram } from '@nandpack/core'
import type { Chip } from './design/design.ts'
import { RunningChip } from './running-chip.ts'

export const isChip = (value: unknown): value is Chip =>
  Array.isArray((value as Chip | undefined)?.designs)

/** A running chip that follows hot updates. */
export class LiveChip extends RunningChip {
  readonly #listeners = new Set<(chip: Chip) => void>()
  readonly #unfollow: () => void

  constructor(chip: Chip) {
    super(latestProgram(chip))
    this.#unfollow = followProgram(this.chip, (next) => {
      this.replace(next)
      for (const listener of [...this.#listeners]) listener(next)
    })
  }

  /** Returns a function that removes the listener. */
  onReload(listener: (chip: Chip) => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  /** Stops following hot updates. */
  dispose(): void {
    this.#unfollow()
  }
}

/** Runs a chip. At a save of it or of a part, its inputs keep their values and its state is cleared. */
export function createChip(chip: Chip): LiveChip {
  if (isChip(chip)) return new LiveChip(chip)
  throw new TypeError(
    'Expected a chip: the default import of an .hdl file, or what `compileChip` gives',
  )
}
