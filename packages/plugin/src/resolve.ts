import { dirname } from 'node:path'
import type { Plugin, Rollup } from 'vite'
import { findProgram, idOfImport, programOrOther } from './find-import.ts'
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

/** Runs first, for a folder that the host would take for a file beside it, or give up on. */
export function resolveHiddenPrograms(project: Project): Plugin {
  return {
    name: 'nandpack:hidden',
    resolveId: {
      order: 'pre',
      filter: { id: { exclude: NOT_A_PLAIN_NAME } },
      async handler(name, importer, options): Promise<Rollup.ResolveIdResult> {
        if (NOT_A_PLAIN_NAME.test(name)) return null
        const request = { name, importer, config: this.environment?.config }
        const { program, other } = await programOrOther(request, project, () =>
          this.resolve(name, importer, { ...options, skipSelf: true }),
        )
        if (!program) return other
        project.loader?.declare(name)
        return idOf(program, new URLSearchParams())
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
