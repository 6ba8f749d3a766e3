import { isBuiltin } from 'node:module'
import { isAbsolute, join, resolve } from 'node:path'

export interface Importer {
  /** Where the importing file is. */
  folder: string
  root: string
  /** Those that the host applies to `exports` and `imports`, such as `browser`. */
  conditions: string[]
}

const RELATIVE = /^\.\.?(\/|$)/

/** Whether an import names a path, as against a package or something that is mapped to a path. */
export const namesPath = (name: string): boolean => RELATIVE.test(name) || isAbsolute(name)

/** The paths that an import may mean, best first. In Vite, `/src/X` starts from the root. */
export async function placesOfImport(name: string, importer: Importer): Promise<string[]> {
  if (RELATIVE.test(name)) return [resolve(importer.folder, name)]
  if (isAbsolute(name)) return [join(importer.root, name), name]
  // Rollup leaves these unresolved in most builds, which should not load the maps for them.
  if (isBuiltin(name) || /^nandpack(\/|$)/.test(name)) return []
  const { mappedPlaces } = await import('./import-maps.ts')
  return mappedPlaces(name, importer)
}
