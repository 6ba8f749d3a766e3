import { Watcher } from '@nandpack/builder'
import { type Diagnostic, printable, serialize } from '@nandpack/core'
import type { DevEnvironment, EnvironmentModuleNode, HotPayload, ViteDevServer } from 'vite'
import type { Vitest } from 'vitest/node'
import type { Stamp } from './client.ts'
import { toHostLog } from './host-error.ts'
import type { ImportedProgram, Outcome } from './imported-program.ts'
import { LiveProgram } from './live-program.ts'
import { runningVitests } from './vitest-hooks.ts'
import { WatchedLinks } from './watch-links.ts'

/** With this Vite's client clears its overlay, or reloads a page that never got to run. */
const CLEAR_OVERLAY: HotPayload = { type: 'update', updates: [] }

interface Entry {
  live: LiveProgram
  /** Whether any version has compiled. If none has, no page is listening for the next. */
  hasRun: boolean
  /** The last version that importers were told of. */
  propagated?: number
}

/** The programs of one environment of a dev server, and the server's side of hot reload. */
export class DevPrograms {
  readonly #watcher = new Watcher()
  readonly links: WatchedLinks = new WatchedLinks(this.#watcher, (id) => this.#resolveAgain(id))
  readonly #entries = new Map<string, Entry>()
  readonly #environment: DevEnvironment
  readonly #server: ViteDevServer
  readonly #vitest?: Vitest

  constructor(environment: DevEnvironment, server: ViteDevServer, vitest?: Vitest) {
    this.#environment = environment
    this.#server = server
    this.#vitest = vitest
    environment.hot.on('nandpack:loaded', ({ id, version }: Stamp, client) => {
      const live = this.#entries.get(id)?.live
      if (live && live.version !== version) this.#send(id, live, (payload) => client.send(payload))
    })
    environment.hot.on('nandpack:updated', (report) => this.#propagate(report))
  }

  /** Whether modules need the code that takes updates. Vitest runs its tests again instead. */
  get isHot(): boolean {
    return !this.#vitest && this.#server.config.server.hmr !== false
  }

  has(id: string): boolean {
    return this.#entries.has(id)
  }

  load(id: string, imported: ImportedProgram): LiveProgram {
    const known = this.#entries.get(id)?.live
    known?.refresh()
    if (known) return known
    const live = new LiveProgram(this.#watcher, imported, (previous) => this.#update(id, previous))
    this.#entries.set(id, { live, hasRun: !live.outcome.error })
    return live
  }

  close(): void {
    this.#watcher.close()
    this.#entries.clear()
  }

  #invalidate(id: string): EnvironmentModuleNode | undefined {
    const { moduleGraph } = this.#environment
    const module = moduleGraph.getModuleById(id)
    if (module) moduleGraph.invalidateModule(module)
    // Left to itself, Vitest misses added and deleted files, and may run an edit with stale code.
    this.#vitest?.watcher.onFileChange(module?.file ?? id)
    return module
  }

  #resolveAgain(importer: string): void {
    const module = this.#invalidate(importer)
    if (module && this.isHot) void this.#environment.reloadModule(module)
  }

  #update(id: string, previous: Outcome): void {
    const { hot, name } = this.#environment
    const entry = this.#entries.get(id) as Entry
    this.#invalidate(id)
    if (!this.isHot) return

    const { hasRun, live } = entry
    entry.hasRun ||= !live.outcome.error
    this.#log(live.outcome, previous)
    // Vite would keep an error for the next page to connect, even if it has been mended by then.
    if (name === 'client' && this.#server.ws.clients.size === 0) return
    if (!hasRun && entry.hasRun) hot.send({ type: 'full-reload' })
    else this.#send(id, live, (payload) => hot.send(payload))
  }

  #send(id: string, { outcome, version }: LiveProgram, send: (payload: HotPayload) => void): void {
    // Also before an error: Vite reloads a page whose first update finds the overlay showing.
    send(CLEAR_OVERLAY)
    if (outcome.program) {
      const data = { id, version, text: serialize(outcome.program) }
      send({ type: 'custom', event: 'nandpack:update', data })
    }
    const error = this.#errorToShow(id)
    if (!error) return
    const { message, stack, id: file, loc, frame, plugin } = error
    send({ type: 'error', err: { message, stack, id: file, loc, frame, plugin } })
  }

  /** This program's, or another's whose overlay has just been cleared, while it is imported. */
  #errorToShow(first: string): Outcome['error'] {
    for (const id of [first, ...this.#entries.keys()]) {
      const error = this.#entries.get(id)?.live.outcome.error
      const isImported = this.#environment.moduleGraph.getModuleById(id)?.importers.size
      if (error && isImported) return error
    }
    return undefined
  }

  /** With no harness to take a new version, importers get Vite's ordinary update. */
  #propagate({ id, version, isFollowed }: Stamp & { isFollowed: boolean }): void {
    const entry = this.#entries.get(id)
    const module = this.#environment.moduleGraph.getModuleById(id)
    if (!entry || !module || version !== entry.live.version || version === entry.propagated) return
    if (isFollowed && !isAcceptedByAll(module)) return
    entry.propagated = version
    void this.#environment.reloadModule(module)
  }

  #log({ error, program, sources }: Outcome, previous: Outcome): void {
    const { logger } = this.#environment
    if (error) {
      logger.error([error.message, error.frame].filter(Boolean).join('\n'), { timestamp: true })
      return
    }
    const keyOf = ({ file, message }: Diagnostic): string => `${file} ${message}`
    const known = new Set(previous.program?.warnings.map(keyOf))
    for (const warning of program.warnings.filter((warning) => !known.has(keyOf(warning)))) {
      logger.warn(toHostLog(warning, sources).message, { timestamp: true })
    }
    const size = 'rom' in program ? `: ${program.rom.length} words` : ''
    logger.info(`rebuilt ${printable(program.name)}${size}`, { timestamp: true })
  }
}

/** Importers that name the program in `import.meta.hot.accept` have asked to be told regardless. */
function isAcceptedByAll(module: EnvironmentModuleNode): boolean {
  const importers = [...module.importers]
  return (
    importers.length > 0 && importers.every(({ acceptedHmrDeps }) => acceptedHmrDeps.has(module))
  )
}

/** The Vitest that serves its browser tests from this environment. */
export function vitestServing(environment: DevEnvironment): Vitest | undefined {
  return [...runningVitests].find(({ projects }) =>
    projects.some(({ browser }) => browser?.vite.environments[environment.name] === environment),
  )
}
