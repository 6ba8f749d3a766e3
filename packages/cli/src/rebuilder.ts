import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import {
  type Builder,
  codeFilesOf,
  type Inputs,
  nameNotUtf8,
  noteProgram,
  programsIn,
  readSources,
  type Sources,
  type Watch,
  type Watcher,
} from '@nandpack/builder'
import { CompileError } from '@nandpack/core'
import { scriptsOf } from '@nandpack/scripts'
import { attempt } from './diagnostics.ts'
import type { Invocation } from './invocation.ts'
import { createBuilder, unreadSources } from './programs.ts'
import { stopwatch } from './stopwatch.ts'
import { printError, showPath } from './terminal.ts'
import { errorVerdict, verdictsOn } from './verdicts.ts'
import { type Outcome, reportRebuild } from './watch-report.ts'

/** A program as it stood on disk. */
interface Reading {
  /** Missing where there is no program at the path. */
  found?: Sources | CompileError
  elapsed: () => number
}

const contentOf = ({ found }: Reading): unknown =>
  found instanceof CompileError ? found.diagnostics : found

/** A folder whose name is not UTF-8 is there, though no path finds it. */
const isMissing = (path: string, { diagnostics }: CompileError): boolean =>
  !existsSync(path) && diagnostics[0].code !== nameNotUtf8().code

/** Builds, tests and reports each program whenever its files differ from the last time. */
export class Rebuilder {
  readonly #invocation: Invocation
  readonly #builder: Builder
  readonly #watcher: Watcher
  readonly #watches = new Map<string, Watch<Reading>>()

  constructor(invocation: Invocation, watcher: Watcher) {
    this.#invocation = invocation
    this.#builder = createBuilder(invocation.flags)
    this.#watcher = watcher
  }

  /** From now on, follows the programs at these paths and no others. */
  follow(paths: string[]): void {
    const wanted = new Set(paths)
    for (const [path, watch] of this.#watches) {
      if (wanted.has(path)) continue
      watch.close()
      this.#watches.delete(path)
      if (watch.value.found) reportGone(path)
    }
    for (const path of paths.filter((path) => !this.#watches.has(path))) {
      const watch = this.#watcher.watch({
        read: (inputs) => this.#read(path, inputs),
        isSame: (next, last) => isDeepStrictEqual(contentOf(next), contentOf(last)),
        onChange: (reading) => (reading.found ? this.#rebuild(path, reading) : reportGone(path)),
      })
      this.#watches.set(path, watch)
      this.#rebuild(path, watch.value)
    }
  }

  #read(path: string, inputs: Inputs): Reading {
    const elapsed = stopwatch()
    const { os } = this.#invocation.flags
    const found = attempt(() =>
      readSources(path, { os, beforeRead: noteProgram(inputs, path, os) }),
    )
    const isGone =
      found instanceof CompileError ? isMissing(path, found) : codeFilesOf(found).length === 0
    return isGone ? { elapsed } : { found, elapsed }
  }

  #rebuild(path: string, { found, elapsed }: Reading): void {
    if (!found) return
    const isUnread = found instanceof CompileError
    const { name, folder } = isUnread ? unreadSources(path) : found
    const outcome = isUnread ? failure(path, found) : this.#buildAndTest(path, found)
    reportRebuild({ ...outcome, path, name, folder, ms: elapsed() }, this.#invocation.flags.json)
  }

  #buildAndTest(path: string, sources: Sources): Outcome {
    try {
      const programs = programsIn(sources).map(
        (one) => this.#builder.compile(one, this.#invocation.options).program,
      )
      return {
        words: programs.reduce((sum, { rom }) => sum + rom.length, 0),
        diagnostics: programs.flatMap(({ warnings }) => warnings),
        verdicts: scriptsOf(sources.files).flatMap((script) =>
          verdictsOn(script, sources, this.#builder, this.#invocation),
        ),
      }
    } catch (error) {
      return failure(path, error)
    }
  }
}

const reportGone = (path: string): void => printError(`${showPath(path)} is gone`)

function failure(path: string, error: unknown): Outcome {
  return error instanceof CompileError
    ? { diagnostics: error.diagnostics, verdicts: [] }
    : { diagnostics: [], verdicts: [errorVerdict(path, error)] }
}
