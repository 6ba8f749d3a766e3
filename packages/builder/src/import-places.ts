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

/** For an import that names a path. In Vite, `/src/X` starts from the root. */
export function placesOfPath(name: string, folder: string, root: string): string[] {
  return isAbsolute(name) ? [join(root, name), name] : [resolve(folder, name)]
}

/** The paths that an import may mean, best first. */
export async function placesOfImport(name: string, importer: Importer): Promise<string[]> {
  if (namesPath(name)) return placesOfPath(name, importer.folder, importer.root)
  // Rollup leaves these unresolved in most builds, which should not load the maps for them.
  if (isBuiltin(name) || /^nandpack(\/|$)/.test(name)) return []
  const { mappedPlaces } = await import('./import-maps.ts')
  return mappedPlaces(name, importer)
}
