import { existsSync } from 'node:fs'
import { basename, dirname, isAbsolute, parse } from 'node:path'
import { namesPath, placesOfImport, placesOfPath, realPathOf } from '@nandpack/builder'
import type { ResolvedConfig } from 'vite'
import { idOf, pathOf, toPosix } from './module-id.ts'
import type { Project } from './project.ts'

/** An import without its query, and who makes it. */
export interface Import {
  name: string
  importer?: string
  /** Only in Vite. */
  config?: Pick<ResolvedConfig, 'resolve' | 'isProduction'>
}

function folderOf(importer: string | undefined, project: Project): string {
  return importer && isAbsolute(importer) ? dirname(importer.split('?')[0]) : project.root
}

/** A relative `os` in a query starts from the importer, which is known only as the import resolves. */
export function idOfImport(
  path: string,
  query: URLSearchParams,
  importer: string | undefined,
  project: Project,
): string {
  const os = project.loader?.osFolderOf(query.get('os') ?? undefined, folderOf(importer, project))
  if (os) query.set('os', toPosix(os))
  return idOf(path, query)
}

interface Found {
  /** The real path. */
  path: string
  /** The same, as the import spells it. */
  named: string
}

const firstPresent = (places: string[]): string | undefined =>
  places.map((place) => pathOf(toPosix(place))).find(existsSync)

/** True of most imports, such as `./button` for `button.ts`. It takes no promise to say so. */
export function namesMissingPath({ name, importer }: Import, project: Project): boolean {
  if (!namesPath(name)) return false
  return !firstPresent(placesOfPath(name, folderOf(importer, project), project.root))
}

/** The program that an import names, whatever else it might name. */
export async function findProgram(
  { name, importer, config }: Import,
  project: Project,
): Promise<Found | undefined> {
  const folder = folderOf(importer, project)
  const conditions = ['import', ...conditionsOf(config)]
  const places = await placesOfImport(name, { folder, root: project.root, conditions })
  const named = firstPresent(places)
  if (!named) return undefined
  const path = realPathOf(named)
  return (await project.loaderFor(path)) && { path, named }
}

/** Decides between a program and the host's own answer, which is given if it had to be asked. */
export async function programOrOther<Answer extends { id: string }>(
  request: Import,
  project: Project,
  askHost: () => Promise<Answer | null>,
): Promise<{ program?: string; other?: Answer | null }> {
  // The cheaper question first: a path takes one look at the disk, other names take reading maps.
  const direct = namesPath(request.name) ? await findProgram(request, project) : null
  if (direct === undefined) return {}
  // Vite throws where a package's `exports` lead to a folder. Other errors come again later.
  const other = await askHost().catch(() => null)
  if (other && !mayBeUnmeant(other.id, request)) return { other }
  const found = direct ?? (await findProgram(request, project))
  if (!found) return { other }
  const isMisspelt = differOnlyInCase(basename(found.path), basename(found.named))
  return other && isMisspelt ? { other } : { program: found.path }
}

function conditionsOf(config: Import['config']): string[] {
  if (!config) return ['module']
  const { resolve, isProduction } = config
  const mode = isProduction ? 'production' : 'development'
  return resolve.conditions.map((one) => (one === 'development|production' ? mode : one))
}

const differOnlyInCase = (left: string, right: string): boolean =>
  left !== right && left.toLowerCase() === right.toLowerCase()

/**
 * Whether the host, adding extensions to `./Pong`, came upon a file that was not meant: `Pong.json`,
 * the importer itself or, on a disk that ignores case, `pong.js`.
 */
function mayBeUnmeant(id: string, { name, importer }: Import): boolean {
  const real = realPathOf(id.split('?')[0])
  if (toPosix(real) === toPosix(importer?.split('?')[0] ?? '')) return true
  const file = parse(real)
  return file.ext === '.json' || differOnlyInCase(file.name, basename(name))
}
