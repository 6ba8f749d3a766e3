import type { Plugin } from 'vite'
import { programsInDependencies } from './dependencies.ts'
import { loadPrograms } from './load.ts'
import type { HostPlugin, PluginOptions } from './options.ts'
import { Project } from './project.ts'
import { resolveHiddenPrograms, resolvePrograms, resolveQueries } from './resolve.ts'
import { viteHooks } from './vite-hooks.ts'
import { vitestHooks } from './vitest-hooks.ts'
import { linkHooks, watchHooks } from './watch-hooks.ts'

export type { HostPlugin, PluginOptions }

/** Makes a folder of VM, Jack or Nut code, a single such file or a chip a module. */
export default function nandpack(options: PluginOptions = {}): HostPlugin[] {
  const project = new Project(options)
  const bundling = (): Plugin[] => [
    ...linkHooks(project),
    resolveQueries(project),
    resolveHiddenPrograms(project),
    resolvePrograms(project),
    loadPrograms(project),
  ]
  return [
    ...bundling(),
    programsInDependencies(project),
    watchHooks(project),
    viteHooks(project, bundling),
    vitestHooks(project),
  ]
}
