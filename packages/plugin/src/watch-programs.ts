import { Watcher } from '@nandpack/builder'
import type { ImportedProgram } from './imported-program.ts'
import { LiveProgram } from './live-program.ts'
import { WatchedLinks } from './watch-links.ts'
import { RebuildSignal } from './watch-signal.ts'

/** Time for the bundler to start by itself. Its watcher also drops a change that comes sooner. */
const SIGNAL_AFTER_MS = 100

/**
 * The programs of a bundler's watch mode. The bundler watches the files that were read, but not
 * their folders: it would then rebuild for any write below them, its own output included. For what
 * it misses (an added file, a quick second save, a link pointed elsewhere), we send it a signal.
 */
export class WatchPrograms {
  readonly #watcher = new Watcher()
  readonly signal: RebuildSignal = new RebuildSignal()
  readonly links: WatchedLinks = new WatchedLinks(this.#watcher, () =>
    this.#signalAfter(SIGNAL_AFTER_MS),
  )
  readonly #programs = new Map<string, LiveProgram>()
  #timer?: NodeJS.Timeout

  load(id: string, imported: ImportedProgram): LiveProgram {
    this.#programs.get(id)?.close()
    const live = new LiveProgram(this.#watcher, imported, () => this.#signalAfter(SIGNAL_AFTER_MS))
    this.#programs.set(id, live)
    return live
  }

  /** A build that starts now reads every program afresh. */
  buildStarted(): void {
    for (const live of this.#programs.values()) live.refresh()
    clearTimeout(this.#timer)
  }

  close(): void {
    clearTimeout(this.#timer)
    this.#watcher.close()
    this.signal.close()
  }

  /** Again and again until a build starts, since the bundler may not be listening yet. */
  #signalAfter(delay: number): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.signal.send()
      this.#signalAfter(delay * 2)
    }, delay).unref()
  }
}
