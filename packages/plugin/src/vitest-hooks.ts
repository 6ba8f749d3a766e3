import type { Plugin } from 'vite'
import type { Vitest, VitestPluginContext } from 'vitest/node'
import { MODULE_FILE, splitQuery } from './module-id.ts'
import type { Project } from './project.ts'

type DefineCacheKey = VitestPluginContext['experimental_defineCacheKeyGenerator']

/** Browser mode starts a second server, whose copy of the plugin is never told of Vitest. */
export const runningVitests: Set<Vitest> = new Set()

export function vitestHooks(project: Project): Plugin {
  return {
    name: 'nandpack:vitest',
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
