// Hosts' resolvers answer only with files. For a folder, we follow the maps that they follow.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { createPathsMatcher, findTsconfig, parseTsconfig } from 'get-tsconfig'
import { type PathConditionsMap, resolveExports, resolveImports } from 'resolve-pkg-maps'
import type { Importer } from './import-places.ts'
import { nearest } from './nearest.ts'
import { isFolder } from './paths.ts'

interface Manifest {
  name?: string
  exports?: PathConditionsMap
  imports?: PathConditionsMap
}

/** Where tsconfig's `paths`, and then a package's `imports` or `exports`, send a name. */
export function mappedPlaces(name: string, importer: Importer): string[] {
  const maps = [throughTsconfig, name.startsWith('#') ? throughImports : throughPackage]
  return maps.flatMap((map) => {
    try {
      return map(name, importer)
    } catch {
      // The map is broken or refuses the name, which the host reports in its own words.
      return []
    }
  })
}

function throughTsconfig(name: string, { folder }: Importer): string[] {
  if (folder.includes('node_modules')) return []
  const path = findTsconfig(folder) ?? findTsconfig(folder, 'jsconfig.json')
  if (!path) return []
  const { references = [] } = parseTsconfig(path)
  // Vite's templates keep their options in a tsconfig that the main one refers to.
  const referred = references
    .map((reference) => resolve(dirname(path), reference.path))
    .filter((other) => !isFolder(other) && dirname(other) === resolve(dirname(path)))
  return [...referred, path].flatMap(
    (path) => createPathsMatcher({ path, config: parseTsconfig(path) })?.(name) ?? [],
  )
}

function throughImports(name: string, importer: Importer): string[] {
  const folder = ownPackage(importer)
  const targets = resolveImports(manifestIn(folder).imports ?? {}, name, importer.conditions)
  return targets.flatMap((target) =>
    target.startsWith('.') ? join(folder, target) : throughPackage(target, { ...importer, folder }),
  )
}

function throughPackage(name: string, importer: Importer): string[] {
  const [, packageName, subpath] = /^((?:@[^/]*\/)?[^/]*)\/?(.*)/.exec(name) as string[]
  const own = ownPackage(importer)
  const manifest = manifestIn(own)
  const importsItself = manifest.name === packageName && manifest.exports
  const folder = importsItself ? own : nearest(importer.folder, join('node_modules', packageName))
  if (!folder) return []
  const { exports } = manifestIn(folder)
  const targets = exports ? resolveExports(exports, subpath, importer.conditions) : [subpath]
  return targets.map((target) => join(folder, target))
}

function ownPackage({ folder }: Importer): string {
  const manifest = nearest(folder, 'package.json')
  return manifest ? dirname(manifest) : folder
}

function manifestIn(folder: string): Manifest {
  const path = join(folder, 'package.json')
  return existsSync(path) ? JSON.parse(new TextDecoder().decode(readFileSync(path))) : {}
}
