import type { Mode } from '@nandpack/core'
import type { ScriptResult } from '@nandpack/scripts'
import { computed, effect, signal } from '@preact/signals'
import { programId } from '../catalog/catalog.ts'
import type { ModeFigures } from '../worker/analyst.ts'
import type { BuildRequest } from '../worker/build.ts'
import { type Connection, connect } from '../worker/connection.ts'
import type { Listing } from '../worker/listing.ts'
import { answered, type Loaded, loaded } from './build.ts'

/** Analysis starts this long after a build, so that it never competes with a run of saves. */
const QUIET_MS = 60
/** A job that is out of date gets this long to end. Then its worker is replaced. */
const PATIENCE_MS = 500

export const MODES: Mode[] = ['none', 'standard', 'speed', 'size']

/** These stay on show, a moment out of date, until their replacements come. */
export const listing = signal<Listing | undefined>(undefined)
export const verdicts = signal<ScriptResult[] | undefined>(undefined)
export const modeFigures = signal<Partial<Record<Mode, ModeFigures>>>({})

/** Unset, a script runs on the sources and on the files that were built from them. */
export const runOnly = signal<'fromSources' | 'prebuilt' | undefined>(undefined)

const judged = signal<BuildRequest | undefined>(undefined)
export const areVerdictsStale = computed(() => judged.value !== answered.value)

let connection: Connection | undefined
let isBusy = false

async function analyse(
  request: BuildRequest,
  good: Loaded | undefined,
  stale: AbortSignal,
): Promise<void> {
  connection ??= connect()
  const { analyst } = connection.remote

  async function ask<Result>(
    job: () => Promise<Result>,
    show: (result: Result) => void,
  ): Promise<void> {
    if (stale.aborted) return
    isBusy = true
    const result = await job().finally(() => {
      isBusy = false
    })
    if (!stale.aborted) show(result)
  }

  const only = runOnly.peek()
  const isCompiled = good?.request === request
  await ask(
    () => analyst.open({ ...request, program: isCompiled ? good.program : undefined }),
    () => {},
  )
  if (good) {
    await ask(
      () => analyst.listing(isCompiled ? undefined : good.program),
      (result) => {
        listing.value = result
      },
    )
  }
  await ask(
    () => analyst.runScripts(only && { [only]: true }),
    (results) => {
      verdicts.value = results
      judged.value = request
    },
  )
  if (!isCompiled) return
  // Four builds and four runs are the heaviest work here, so a larger program waits longer for them.
  await new Promise((resume) => setTimeout(resume, Math.min(good.program.rom.length / 10, 1000)))
  for (const mode of new Set([good.program.options.optimize, ...MODES])) {
    await ask(
      () => analyst.sizeIn(mode),
      (size) => showFigures(mode, size && { ...modeFigures.peek()[mode], ...size }),
    )
  }
  for (const mode of MODES) {
    const size = modeFigures.peek()[mode]
    await ask(
      () => analyst.cyclesIn(mode),
      (cycles) => showFigures(mode, size && { ...size, cycles }),
    )
  }
}

function showFigures(mode: Mode, figures: ModeFigures | undefined): void {
  modeFigures.value = { ...modeFigures.peek(), [mode]: figures }
}

/** Renders, tests and measures each build in a worker of its own, away from the running machine. */
export function followAnalysis(): void {
  effect(() => {
    programId.value
    runOnly.value = undefined
    listing.value = undefined
    verdicts.value = undefined
    modeFigures.value = {}
  })

  effect(() => {
    runOnly.value
    const request = answered.value
    if (!request) return
    const stale = new AbortController()
    const began = performance.now()
    const timer = setInterval(() => {
      if (isBusy && performance.now() - began < PATIENCE_MS) return
      clearInterval(timer)
      if (isBusy) {
        connection?.close()
        connection = undefined
        isBusy = false
      }
      void analyse(request, loaded.peek(), stale.signal)
    }, QUIET_MS)
    return () => {
      clearInterval(timer)
      stale.abort()
    }
  })
}
