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
import { isSourceFile } from '@nandpack/compiler'
import { CompileError } from '@nandpack/core'
import { chipsOf, scriptsOf } from '@nandpack/scripts'
import { ChipRetests } from './chip-retests.ts'
import { attempt } from './diagnostics.ts'
import type { Invocation } from './invocation.ts'
import { createBuilder, unreadSources } from './programs.ts'
import { stopwatch } from './stopwatch.ts'
import { errorVerdict, type Verdict, verdictsOn } from './verdicts.ts'
import { type Outcome, reportGone, reportRebuild } from './watch-report.ts'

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
  /** Scripts may name files in other folders, which are known only once they have run. */
  readonly #runs = new Map<string, Pick<Watch<unknown>, 'close'>>()
  readonly #chips = new Map<string, ChipRetests>()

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
      if (watch.value.found) this.#lose(path)
    }
    for (const path of paths.filter((path) => !this.#watches.has(path))) {
      const watch = this.#watcher.watch({
        read: (inputs) => this.#read(path, inputs),
        isSame: (next, last) => isDeepStrictEqual(contentOf(next), contentOf(last)),
        onChange: (reading) => (reading.found ? this.#rebuild(path, reading) : this.#lose(path)),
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
      found instanceof CompileError
        ? isMissing(path, found)
        : codeFilesOf(found).length + chipsOf(found.files).length === 0
    return isGone ? { elapsed } : { found, elapsed }
  }

  #rebuild(path: string, { found, elapsed }: Reading): void {
    this.#stopRun(path)
    if (!found) return
    const isUnread = found instanceof CompileError
    const { name, folder } = isUnread ? unreadSources(path) : found
    const report = (outcome: Outcome, ms: number): void =>
      reportRebuild({ ...outcome, path, name, folder, ms }, this.#invocation.flags.json)
    const run = this.#watcher.watch({
      read: (inputs) => ({
        elapsed: stopwatch(),
        outcome: isUnread ? failure(path, found) : this.#buildAndTest(path, found, inputs),
      }),
      isSame: () => false,
      onChange: (again) => report(again.outcome, again.elapsed()),
    })
    this.#runs.set(path, run)
    report(run.value.outcome, elapsed())
  }

  #stopRun(path: string): void {
    this.#runs.get(path)?.close()
    this.#runs.delete(path)
  }

  #lose(path: string): void {
    this.#chips.delete(path)
    this.#stopRun(path)
    reportGone(path, unreadSources(path).name, this.#invocation.flags.json)
  }

  #buildAndTest(path: string, sources: Sources, inputs: Inputs): Outcome {
    const runScript = (script: string): Verdict[] =>
      verdictsOn(script, sources, this.#builder, this.#invocation, inputs)
    try {
      const hasChips = chipsOf(sources.files).length > 0
      // The programs of project 5 are there for the computer's scripts to load.
      const hasProgram =
        !hasChips || (path === sources.folder && Object.keys(sources.files).some(isSourceFile))
      if (!hasProgram) return this.#retestsOf(path).run(sources, runScript)
      const programs = programsIn(sources).map(
        (one) => this.#builder.compile(one, this.#invocation.options).program,
      )
      const tested = hasChips
        ? this.#retestsOf(path).run(sources, runScript)
        : { diagnostics: [], verdicts: scriptsOf(sources.files).flatMap(runScript) }
      return {
        ...tested,
        words: programs.reduce((sum, { rom }) => sum + rom.length, 0),
        diagnostics: [...programs.flatMap(({ warnings }) => warnings), ...tested.diagnostics],
      }
    } catch (error) {
      return failure(path, error)
    }
  }

  #retestsOf(path: string): ChipRetests {
    const retests = this.#chips.get(path) ?? new ChipRetests(path)
    this.#chips.set(path, retests)
    return retests
  }
}

function failure(path: string, error: unknown): Outcome {
  return error instanceof CompileError
    ? { diagnostics: error.diagnostics, verdicts: [] }
    : { diagnostics: [], verdicts: [errorVerdict(path, error)] }
}
