import { realPathOf, statOf, type Watch, type Watcher } from '@nandpack/builder'

/** An import that reaches a program through a link. */
export interface Link {
  importer: string
  /** The path as the import spells it. */
  named: string
  /** The real path, which is the module's id. */
  path: string
}

/** Hosts know only where a link led. When that changes, its importer must be resolved again. */
export class WatchedLinks {
  readonly #watches = new Map<string, Watch<string>>()
  readonly #importers = new Set<string>()
  readonly #watcher: Watcher
  readonly #onChange: (importer: string) => void

  constructor(watcher: Watcher, onChange: (importer: string) => void) {
    this.#watcher = watcher
    this.#onChange = onChange
  }

  hasImporter(id: string): boolean {
    return this.#importers.has(id)
  }

  add({ importer, named, path }: Link): void {
    this.#importers.add(importer)
    const key = `${importer}\0${named}`
    this.#watches.get(key)?.close()
    const watch = this.#watcher.watch({
      read(inputs): string {
        inputs.file(named)
        // Where the program has gone too, it reports that itself, and the page keeps running.
        return statOf(named) || statOf(path) ? realPathOf(named) : path
      },
      onChange: () => this.#onChange(importer),
    })
    this.#watches.set(key, watch)
  }
}
