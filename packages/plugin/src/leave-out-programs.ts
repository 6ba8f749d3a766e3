import type { DepOptimizationOptions, ResolvedConfig, ResolveFn, Rolldown } from 'vite'
import { idOfImport, programOrOther } from './find-import.ts'
import { asksForAsset, MODULE_FILE, splitQuery } from './module-id.ts'
import type { Project } from './project.ts'
import { SCRIPT_OR_VIRTUAL } from './resolve.ts'

const NAME = 'nandpack-required'

/** The id of the program that an import means, if it means one. */
type Find = (specifier: string, importer?: string) => Promise<string | undefined>

export function programFinder(project: Project, configOf: () => ResolvedConfig): Find {
  let resolveFile: ResolveFn | undefined
  return async (specifier, importer) => {
    const [name, query] = splitQuery(specifier)
    if (!importer || SCRIPT_OR_VIRTUAL.test(specifier) || asksForAsset(query)) return undefined
    const config = configOf()
    const { program } = await programOrOther({ name, importer, config }, project, async () => {
      resolveFile ??= config.createResolver()
      const id = await resolveFile(name, importer)
      return id && !MODULE_FILE.test(id) ? { id } : null
    })
    return program && idOfImport(program, query, importer, project)
  }
}

/** A browser cannot `require` what was left out, so a module that imports it stands between. */
const reExport = (id: string): string => `export { default } from ${JSON.stringify(id)}`

export function forRolldown(find: Find): DepOptimizationOptions {
  const [prefix, suffix] = [`\0${NAME}:`, '.js']
  const plugin: Rolldown.Plugin = {
    name: NAME,
    resolveId: {
      filter: { id: { exclude: SCRIPT_OR_VIRTUAL } },
      async handler(specifier, importer, { kind }): Promise<Rolldown.ResolveIdResult> {
        const id = importer?.startsWith(prefix) ? specifier : await find(specifier, importer)
        if (!id) return null
        return kind === 'require-call' ? prefix + id + suffix : { id, external: 'absolute' }
      },
    },
    load: {
      filter: { id: new RegExp(`^${prefix}`) },
      handler: (id) => reExport(id.slice(prefix.length, -suffix.length)),
    },
  }
  return { rolldownOptions: { plugins: [plugin] } }
}

/** The part of esbuild's plugin interface that we use. */
type EsbuildHook = (
  options: { filter: RegExp; namespace?: string },
  callback: (request: Record<'path' | 'importer' | 'kind' | 'namespace', string>) => unknown,
) => void

/** Vite 7 bundles with esbuild. */
export function forEsbuild(find: Find): DepOptimizationOptions {
  function setup(build: { onResolve: EsbuildHook; onLoad: EsbuildHook }): void {
    build.onResolve({ filter: /./ }, async ({ path, importer, kind, namespace }) => {
      const id = namespace === NAME ? path : await find(path, importer)
      if (!id) return null
      return kind === 'require-call' ? { path: id, namespace: NAME } : { path: id, external: true }
    })
    build.onLoad({ filter: /./, namespace: NAME }, ({ path }) => ({ contents: reExport(path) }))
  }
  return { esbuildOptions: { plugins: [{ name: NAME, setup }] } }
}
