import type { Environment, Plugin } from 'vite'
import type { Vitest, VitestPluginContext } from 'vitest/node'
import { CODE_FILE, splitQuery } from './module-id.ts'
import type { Project } from './project.ts'

type DefineCacheKey = VitestPluginContext['experimental_defineCacheKeyGenerator']

/** Browser mode starts a second server, whose copy of the plugin is never told of Vitest. */
const running = new Set<Vitest>()

/** The Vitest that serves its browser tests from this environment. */
export function vitestServing(environment: Environment): Vitest | undefined {
  return [...running].find(({ projects }) =>
    projects.some(({ browser }) => browser?.vite.environments[environment.name] === environment),
  )
}

export function vitestHooks(project: Project): Plugin {
  return {
    name: 'nandpack:vitest',
    async configureVitest(
      context: VitestPluginContext & { defineCacheKeyGenerator?: DefineCacheKey },
    ): Promise<void> {
      const { vitest } = context
      project.vitest = vitest
      running.add(vitest)
      vitest.onClose(() => void running.delete(vitest))

      // Vitest's disk cache would key a single-file program by that file alone.
      const define = context.defineCacheKeyGenerator ?? context.experimental_defineCacheKeyGenerator
      define?.(({ id }) => (CODE_FILE.test(splitQuery(id)[0]) ? false : undefined))

      const { config } = vitest
      if (config.related || config.changed)
        (await import('./vitest-related.ts')).relatePrograms(config)
    },
  } as Plugin
}
