import { dirname } from 'node:path'
import { namesPath } from '@nandpack/builder'
import type { Plugin, Rollup } from 'vite'
import {
  findProgram,
  type Import,
  idOfImport,
  namesMissingPath,
  programOrOther,
} from './find-import.ts'
import { asksForAsset, CODE_FILE, idOf, OPTION_QUERY, pathOf, splitQuery } from './module-id.ts'
import type { Project } from './project.ts'

export const SCRIPT_OR_VIRTUAL = /^\0|^[a-z]{2,}:|\.[cm]?[jt]sx?$/

/** Runs last, so that `X.ts` or `X/index.ts` wins over the folder `X`, and costs them nothing. */
export function resolvePrograms(project: Project): Plugin {
  return {
    name: 'nandpack:resolve',
    resolveId: {
      order: 'post',
      filter: { id: { exclude: SCRIPT_OR_VIRTUAL } },
      async handler(specifier, importer, options): Promise<Rollup.ResolveIdResult> {
        const [name, query] = splitQuery(specifier)
        if (asksForAsset(query)) return null
        const found = await findProgram(
          { name, importer, config: this.environment?.config },
          project,
        )
        if (!found) return null
        // Rollup's own resolver comes after every plugin, so it has not been asked yet.
        const other = await this.resolve(specifier, importer, { ...options, skipSelf: true })
        if (other) return other
        project.loader?.declare(specifier)
        return idOf(found.path, query)
      },
    },
  }
}

const NOT_A_PLAIN_NAME = /^\0|^[a-z]{2,}:|\?|\.[a-z]+$/
const INSTALLED_SCRIPT = /[\\/]node_modules[\\/].*\.[cm]?js(\?|$)/

/** Runs first, for a folder that the host would take for a file beside it, or give up on. */
export function resolveHiddenPrograms(project: Project): Plugin {
  /** Packages that have turned out to be scripts. Their other imports are left to the host. */
  const libraries = new Set<string>()

  async function resolve(
    context: Rollup.PluginContext,
    { name, importer }: Import,
    options: Parameters<Rollup.PluginContext['resolve']>[2],
  ): Promise<{ id: string } | null | undefined> {
    const request = { name, importer, config: context.environment?.config }
    const { program, other } = await programOrOther(request, project, () =>
      context.resolve(name, importer, { ...options, skipSelf: true }),
    )
    if (other && !namesPath(name) && INSTALLED_SCRIPT.test(other.id)) libraries.add(name)
    if (!program) return other
    project.loader?.declare(name)
    return { id: idOf(program, new URLSearchParams()) }
  }

  return {
    name: 'nandpack:hidden',
    resolveId: {
      order: 'pre',
      filter: { id: { exclude: NOT_A_PLAIN_NAME } },
      // Every ordinary import without an extension comes here, so those must leave quickly.
      handler(name, importer, options): Promise<Rollup.ResolveIdResult> | null {
        const request = { name, importer }
        if (NOT_A_PLAIN_NAME.test(name) || namesMissingPath(request, project)) return null
        if (libraries.has(name)) return null
        return resolve(this, request, options)
      },
    },
  }
}

/**
 * Runs first, for imports with options: only here is the importer known, which a relative `os`
 * starts from. `X/Main.vm?program` means the folder `X`, since `import.meta.glob` finds only files.
 */
export function resolveQueries(project: Project): Plugin {
  return {
    name: 'nandpack:query',
    resolveId: {
      order: 'pre',
      filter: { id: OPTION_QUERY },
      async handler(specifier, importer, options): Promise<Rollup.ResolveIdResult> {
        const [name, query] = splitQuery(specifier)
        if (!OPTION_QUERY.test(specifier) || asksForAsset(query)) return null
        const resolved = await this.resolve(name, importer, { ...options, skipSelf: true })
        if (!resolved || resolved.external) return null
        const named = pathOf(splitQuery(resolved.id)[0])
        const path = query.has('program') && CODE_FILE.test(named) ? dirname(named) : named
        const loader = await project.loaderFor(path)
        if (!loader) return null
        if (!query.has('program')) loader.declare(specifier)
        query.delete('program')
        return idOfImport(path, query, importer, project)
      },
    },
  }
}
