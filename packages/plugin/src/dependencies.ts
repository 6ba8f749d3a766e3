import type { DepOptimizationOptions, Plugin, ResolvedConfig, ResolveFn } from 'vite'
import { folderOf, programOrOther } from './find-import.ts'
import { asksForAsset, CODE_FILE, idOf, splitQuery, toPosix } from './module-id.ts'
import type { Project } from './project.ts'
import { SCRIPT_OR_VIRTUAL } from './resolve.ts'

const NAME = 'nandpack:dependencies'

interface External {
  id: string
  external: 'absolute'
}

/** The part of esbuild's plugin interface that we use. */
interface Esbuild {
  onResolve(
    options: { filter: RegExp },
    callback: (request: { path: string; importer: string }) => Promise<object | undefined>,
  ): void
}

/**
 * Vite's dev server bundles dependencies ahead of time, without plugins, and ends if that fails.
 * We leave programs out of those bundles, so that they are served, and reloaded, like any other.
 */
export function programsInDependencies(project: Project): Plugin {
  let config: ResolvedConfig
  let resolveFile: ResolveFn | undefined

  async function leaveOut(specifier: string, importer?: string): Promise<External | undefined> {
    const [name, query] = splitQuery(specifier)
    if (!importer || SCRIPT_OR_VIRTUAL.test(specifier) || asksForAsset(query)) return undefined
    const request = { name, importer, config }
    const { program } = await programOrOther(request, project, async () => {
      resolveFile ??= config.createResolver()
      const id = await resolveFile(name, importer)
      return id && !CODE_FILE.test(id) ? { id } : null
    })
    if (!program) return undefined
    const os = project.loader?.osFolderOf(query.get('os') ?? undefined, folderOf(importer, project))
    if (os) query.set('os', toPosix(os))
    return { id: idOf(program, query), external: 'absolute' }
  }

  function setup(build: Esbuild): void {
    build.onResolve({ filter: /./ }, async ({ path, importer }) => {
      const found = await leaveOut(path, importer)
      return found && { path: found.id, external: true }
    })
  }

  return {
    name: NAME,
    apply: 'serve',
    configEnvironment(): { optimizeDeps: DepOptimizationOptions } {
      const resolveId = { filter: { id: { exclude: SCRIPT_OR_VIRTUAL } }, handler: leaveOut }
      // Vite 7 bundles with esbuild.
      const optimizeDeps = this.meta.rolldownVersion
        ? { rolldownOptions: { plugins: [{ name: NAME, resolveId }] } }
        : { esbuildOptions: { plugins: [{ name: NAME, setup }] } }
      return { optimizeDeps }
    },
    configResolved(resolved): void {
      config = resolved
      resolveFile = undefined
    },
  }
}
