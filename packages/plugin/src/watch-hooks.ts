import type { Plugin, Rollup } from 'vite'
import { findProgram } from './find-import.ts'
import { MODULE_FILE, splitQuery } from './module-id.ts'
import type { Project } from './project.ts'
import { SCRIPT_OR_VIRTUAL } from './resolve.ts'

export type WatchFilter = Pick<Rollup.WatcherOptions, 'include' | 'exclude'>

/** The file of `RebuildSignal`. */
const SIGNAL_FILE = /nandpack-\w+[\\/]changed$/

export function watchHooks(project: Project): Plugin {
  return {
    name: 'nandpack:watch',
    options(options): Rollup.InputOptions | undefined {
      const { watch } = options
      // Rollup has made its filter by now. Rolldown has not.
      if (!this.meta.rolldownVersion) project.watchFilter = watch || undefined
      else if (watch && [watch.include ?? []].flat().length > 0) {
        return {
          ...options,
          watch: { ...watch, include: [watch.include ?? [], SIGNAL_FILE].flat() },
        }
      }
      return undefined
    },
    buildStart: () => project.loader?.buildStarted(),
    // Rollup would keep where an unchanged module's imports led.
    shouldTransformCachedModule: ({ id }: { id: string }) =>
      project.loader?.importsThroughLink(id) || null,
    closeWatcher: () => project.close(),
  } as Plugin
}

/** Finds the imports that go through links. It resolves nothing, so it goes before what does. */
export function linkHooks(project: Project): Plugin[] {
  async function handler(
    this: Rollup.PluginContext,
    specifier: string,
    importer: string | undefined,
  ): Promise<null> {
    const config = this.environment?.config
    const mayWatch = this.meta.watchMode || config?.command === 'serve' || config?.build.watch
    if (!importer || !mayWatch) return null
    const found = await findProgram({ name: splitQuery(specifier)[0], importer, config }, project)
    if (found) project.loader?.watchLink(this, { ...found, importer })
    return null
  }
  return [
    // Hosts resolve a file themselves, and leave a folder to the last plugins.
    {
      name: 'nandpack:linked-file',
      resolveId: { order: 'pre', filter: { id: MODULE_FILE }, handler },
    },
    {
      name: 'nandpack:linked-folder',
      resolveId: { order: 'post', filter: { id: { exclude: SCRIPT_OR_VIRTUAL } }, handler },
    },
  ]
}
