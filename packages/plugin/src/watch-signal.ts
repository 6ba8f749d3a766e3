import { mkdtempSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { realPathOf, statOf } from '@nandpack/builder'
import { createFilter } from '@rollup/pluginutils'
import type { Rollup } from 'vite'
import type { WatchFilter } from './watch-hooks.ts'

/** A file's time is set in seconds, as a double: less than this may be rounded away. */
const TICK_SECONDS = 0.000_005

/** Makes a bundler's watch mode rebuild, for which plugins have no call: we change a watched file. */
export class RebuildSignal {
  // The real path, since macOS reports only that, and its temporary folder is behind a link.
  readonly #folder = realPathOf(mkdtempSync(join(tmpdir(), 'nandpack-')))
  readonly #file = join(this.#folder, 'changed')
  readonly #removeFolder = (): void => rmSync(this.#folder, { recursive: true, force: true })
  /** Only where the user's filter keeps Rollup from watching our file: those that it does watch. */
  #substitutes?: string[]

  constructor() {
    writeFileSync(this.#file, '')
    process.once('exit', this.#removeFolder)
  }

  /** Has the build that is running watch `files`, and the signal. */
  addTo(context: Rollup.PluginContext, files: string[], filter?: WatchFilter): void {
    for (const file of [this.#file, ...files]) context.addWatchFile(file)
    const isWatched = filter && createFilter(filter.include, filter.exclude)
    if (!isWatched || isWatched(this.#file)) return
    const { getWatchFiles } = context as unknown as { getWatchFiles(): string[] }
    this.#substitutes = getWatchFiles.call(context).filter(isWatched)
  }

  send(): void {
    const substitute = this.#substitutes?.find((path) => statOf(path)?.isFile())
    try {
      if (substitute) touch(substitute)
      else writeFileSync(this.#file, `${Date.now()}`)
    } catch {
      // The file has just gone. The signal is sent again until a build starts.
    }
  }

  close(): void {
    process.off('exit', this.#removeFolder)
    this.#removeFolder()
  }
}

/** By the least that Rollup notices, so that the file does not look newly saved. */
function touch(file: string): void {
  const { atimeMs, mtimeMs } = statSync(file)
  utimesSync(file, atimeMs / 1000, mtimeMs / 1000 + TICK_SECONDS)
}
