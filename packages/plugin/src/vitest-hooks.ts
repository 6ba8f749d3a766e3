import type { Plugin } from 'vite'
import type { Vitest, VitestPluginContext } from 'vitest/node'
import { MODULE_FILE, splitQuery, toPosix } from './module-id.ts'
import type { Project } from './project.ts'

type DefineCacheKey = VitestPluginContext['experimental_defineCacheKeyGenerator']

/** Browser mode starts a second server, whose copy of the plugin is never told of Vitest. */
export const runningVitests: Set<Vitest> = new Set()

export function vitestHooks(project: Project): Plugin {
  return {
    name: 'nandpack:vitest',
    async configResolved({ server }): Promise<void> {
      if (!project.options.coverage) return
      // A browser asks for the setup file by its real path, which a linked package has elsewhere.
      server.fs.allow.push(toPosix((await import('./vitest-coverage.ts')).buildFolder('browser')))
    },
    async configureVitest(
      context: VitestPluginContext & { defineCacheKeyGenerator?: DefineCacheKey },
    ): Promise<void> {
      const { vitest } = context
      project.vitest = vitest
      runningVitests.add(vitest)
      vitest.onClose(() => void runningVitests.delete(vitest))

      // Vitest's disk cache would key a single-file program by that file alone.
      const define = context.defineCacheKeyGenerator ?? context.experimental_defineCacheKeyGenerator
      define?.(({ id }) => (MODULE_FILE.test(splitQuery(id)[0]) ? false : undefined))

      const { coverage } = project.options
      if (coverage) (await import('./vitest-coverage.ts')).reportCoverage(context, coverage)

      const { config } = vitest
      if (config.related || config.changed)
        (await import('./vitest-related.ts')).relatePrograms(vitest)
    },
  } as Plugin
}
