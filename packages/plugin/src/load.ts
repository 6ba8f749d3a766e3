import type { Plugin, Rollup } from 'vite'
import { asksForAsset, PROGRAM_ID, pathOf, restoreOs, splitQuery } from './module-id.ts'
import type { Project } from './project.ts'

export function loadPrograms(project: Project): Plugin {
  return {
    name: 'nandpack:load',
    load: {
      // Ahead of Vite's asset plugin, for those who list `.asm` in `assetsInclude`.
      order: 'pre',
      filter: { id: PROGRAM_ID },
      // With Vitest's disk cache, an id arrives here that `resolveId` has never seen.
      async handler(id): Promise<Rollup.LoadResult> {
        const [idPath, query] = splitQuery(id)
        if (!PROGRAM_ID.test(id) || asksForAsset(query)) return null
        const path = pathOf(idPath)
        restoreOs(path, query)
        const code = await (await project.loaderFor(path))?.load(this, { id, path, query })
        if (code === undefined) return null
        // The empty map spares Vite from making one, line by line, for a module that is all data.
        return { code, map: { mappings: '' }, moduleType: 'js', moduleSideEffects: false }
      },
    },
  }
}
