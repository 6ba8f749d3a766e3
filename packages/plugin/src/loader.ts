import { resolve } from 'node:path'
import { Builder, declarePrograms, isFolder, osFolderOf } from '@nandpack/builder'
import { isChipFile } from '@nandpack/core'
import { createFilter } from '@rollup/pluginutils'
import type { Environment, Rollup } from 'vite'
import { mayServe, serverRules } from './access.ts'
import { DevPrograms, vitestServing } from './dev-programs.ts'
import { generateModule } from './generate-module.ts'
import { toHostLog } from './host-error.ts'
import { ImportedProgram, type Request, type Settings } from './imported-program.ts'
import { toPosix } from './module-id.ts'
import { located, published } from './program-forms.ts'
import type { Project } from './project.ts'
import { optionsIn } from './query.ts'
import type { Link } from './watch-links.ts'
import { WatchPrograms } from './watch-programs.ts'

/** Turns programs into modules. This is the part that is loaded on demand, with the compiler. */
export class Loader {
  readonly osFolderOf = osFolderOf
  readonly accepts: (path: string) => boolean
  readonly #project: Project
  readonly #settings: Settings
  readonly #loaded = new Set<string>()
  readonly #declared = new Set<string>()
  readonly #dev = new Map<Environment, DevPrograms>()
  #watch?: WatchPrograms

  constructor(project: Project) {
    const { root, options } = project
    const { include, exclude, cacheDir, optimize, bootstrap, os, prefer, strict } = options
    const builder = new Builder({ cacheDir: cacheDir && resolve(root, cacheDir) })
    const matches = createFilter(include, exclude, { resolve: root })
    this.accepts = (path) => matches(toPosix(path))
    this.#project = project
    this.#settings = { builder, root, defaults: { optimize, bootstrap, os, prefer, strict } }
  }

  hasLoaded(path: string): boolean {
    return this.#loaded.has(toPosix(path))
  }

  isLive(environment: Environment, id: string): boolean {
    return this.#dev.get(environment)?.has(id) ?? false
  }

  /** The module's code, or nothing where the dev server may not give it out. */
  async load(context: Rollup.PluginContext, request: Request): Promise<string | undefined> {
    const { id, path } = request
    const isAllowed = await this.#rulesFor(context.environment)
    if (isAllowed && !mayServe(request, isAllowed)) return undefined
    this.#loaded.add(toPosix(path))

    const isChip = isChipFile(path) && !isFolder(path)
    const buildChip = isChip ? (await import('./chip-modules.ts')).chipModule : undefined
    const imported = new ImportedProgram(request, { ...this.#settings, isAllowed, buildChip })
    const dev = this.#devProgramsOf(context.environment)
    const watch = this.#watchProgramsOf(context)
    const live = (dev ?? watch)?.load(id, imported)
    const { sources, program, error } = live?.outcome ?? imported.build()
    watch?.signal.addTo(context, sources?.inputs ?? [], this.#project.watchFilter)
    if (error) throw error
    for (const warning of program.warnings) context.warn(toHostLog(warning, sources))
    if (!this.#keepsSources(request, context.environment)) {
      return generateModule(await published(program))
    }
    const served =
      'rom' in program && this.#isCovered(context.environment)
        ? await located(program, sources, context)
        : program
    return generateModule(served, live && dev?.isHot ? { id, version: live.version } : undefined)
  }

  /** Gives an import its type. */
  declare(specifier: string): void {
    if (this.#project.options.types === false || this.#declared.has(specifier)) return
    this.#declared.add(specifier)
    declarePrograms(this.#project.root, [specifier])
  }

  watchLink(context: Rollup.PluginContext, link: Link): void {
    if (toPosix(link.named) === toPosix(link.path)) return
    const programs = this.#devProgramsOf(context.environment) ?? this.#watchProgramsOf(context)
    programs?.links.add(link)
  }

  importsThroughLink(id: string): boolean {
    return this.#watch?.links.hasImporter(id) ?? false
  }

  buildStarted(): void {
    this.#watch?.buildStarted()
  }

  forget(environment: Environment): void {
    this.#dev.get(environment)?.close()
    this.#dev.delete(environment)
  }

  close(): void {
    this.#watch?.close()
    for (const environment of this.#dev.keys()) this.forget(environment)
  }

  #isCovered(environment?: Environment): boolean {
    const { options, vitest } = this.#project
    if (!options.coverage || environment?.mode !== 'dev') return false
    return (vitest ?? vitestServing(environment)) !== undefined
  }

  /** Whatever is not served may be published. Vitest serves, and Rollup has no environment. */
  #keepsSources({ query }: Request, environment?: Environment): boolean {
    if (environment?.config.command === 'serve') return true
    return (optionsIn(query).sources ?? this.#project.options.sources) === true
  }

  /** As in Vite, the rules are for what goes to a browser. Vitest mostly has no HTTP server at all. */
  async #rulesFor(environment?: Environment): Promise<Settings['isAllowed']> {
    if (environment?.mode !== 'dev' || environment.config.consumer !== 'client') return undefined
    const config = environment.getTopLevelConfig()
    return this.#project.vitest && config.server.middlewareMode ? undefined : serverRules(config)
  }

  #devProgramsOf(environment?: Environment): DevPrograms | undefined {
    const { server } = this.#project
    if (environment?.mode !== 'dev' || !server) return undefined
    const vitest = this.#project.vitest ?? vitestServing(environment)
    if (vitest ? !vitest.config.watch : server.config.server.watch === null) return undefined
    const programs = this.#dev.get(environment) ?? new DevPrograms(environment, server, vitest)
    this.#dev.set(environment, programs)
    return programs
  }

  #watchProgramsOf({ environment, meta }: Rollup.PluginContext): WatchPrograms | undefined {
    // Vite bundles a worker apart, with no watch mode, and then watches what that build read.
    const isWatching = meta.watchMode || environment?.config.build.watch
    if (!isWatching || (environment && environment.mode !== 'build')) return undefined
    this.#watch ??= new WatchPrograms()
    return this.#watch
  }
}
