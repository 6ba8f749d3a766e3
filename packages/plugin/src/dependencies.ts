import type { DepOptimizationOptions, Plugin, ResolvedConfig } from 'vite'
import type { Project } from './project.ts'

/**
 * Vite's dev server bundles dependencies ahead of time, without plugins, and ends if that fails.
 * We leave programs out of those bundles, so that they are served, and reloaded, like any other.
 */
export function programsInDependencies(project: Project): Plugin {
  let config: ResolvedConfig
  return {
    name: 'nandpack:dependencies',
    apply: 'serve',
    async configEnvironment(
      name,
      { optimizeDeps },
    ): Promise<{ optimizeDeps: DepOptimizationOptions } | null> {
      // Other environments bundle dependencies only where they are told to.
      if (name !== 'client' && !optimizeDeps?.include?.length) return null
      const { forEsbuild, forRolldown, programFinder } = await import('./leave-out-programs.ts')
      const find = programFinder(project, () => config)
      return { optimizeDeps: this.meta.rolldownVersion ? forRolldown(find) : forEsbuild(find) }
    },
    configResolved(resolved): void {
      config = resolved
    },
  }
}
