import type { Watch, Watcher } from '@nandpack/builder'
import type { ImportedProgram, Outcome } from './imported-program.ts'

/** Keeps a program's outcome up to date with the disk. */
export class LiveProgram {
  /** Counts the changes of `outcome`. */
  version = 0
  readonly #watch: Watch<Outcome>

  constructor(watcher: Watcher, imported: ImportedProgram, onChange: (previous: Outcome) => void) {
    this.#watch = watcher.watch({
      read: (inputs) => imported.build(inputs),
      isSame: (next, last) => next.program === last.program && describe(next) === describe(last),
      onChange: (_, previous) => {
        this.version++
        onChange(previous)
      },
    })
  }

  get outcome(): Outcome {
    return this.#watch.value
  }

  refresh(): void {
    this.#watch.refresh()
  }

  close(): void {
    this.#watch.close()
  }
}

const describe = ({ error }: Outcome): string => `${error?.message}${error?.frame}`
