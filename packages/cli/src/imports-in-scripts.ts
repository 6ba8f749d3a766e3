import { type Dirent, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isCodeFile, isSkippedFolder, placesOfImport, realPathOf, statOf } from '@nandpack/builder'

const TYPED_FILE = /\.([cm]?ts|[jt]sx|vue|svelte|astro)$/
const IMPORT = /\b(?:from|import)\s*\(?\s*(['"])([^\n]+?)\1/g

interface FolderImport {
  specifier: string
  path: string
}

/** The imports of programs' folders, as they are written in the TypeScript files of a tree. */
export async function programImports(folder: string, root: string): Promise<FolderImport[]> {
  const found: FolderImport[] = []
  const specifiers = new Set<string>()
  for (const entry of entriesOf(folder)) {
    const path = join(folder, entry.name)
    if (entry.isDirectory() && !isSkippedFolder(entry.name)) {
      found.push(...(await programImports(path, root)))
    } else if (entry.isFile() && TYPED_FILE.test(entry.name)) {
      for (const match of readFileSync(path, 'utf8').matchAll(IMPORT)) specifiers.add(match[2])
    }
  }
  const importer = { folder, root, conditions: ['import', 'module', 'browser'] }
  for (const specifier of specifiers) {
    const place = (await placesOfImport(specifier.split('?')[0], importer)).find(statOf)
    if (place && entriesOf(place).some(({ name }) => isCodeFile(name))) {
      found.push({ specifier, path: realPathOf(place) })
    }
  }
  return found
}

/** None for a file, or for a folder that may not be listed. */
function entriesOf(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true })
  } catch {
    return []
  }
}
