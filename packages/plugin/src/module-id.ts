import { existsSync } from 'node:fs'
import { basename, isAbsolute, relative, resolve, sep } from 'node:path'
import { CODE_EXTENSIONS, isFolder } from '@nandpack/builder'

const EXTENSION = CODE_EXTENSIONS.map((extension) => `\\${extension}`).join('|')

export const CODE_FILE = new RegExp(`(${EXTENSION})$`, 'i')
/** A file that is a module by itself: code, or a chip. */
export const MODULE_FILE = new RegExp(`(${EXTENSION}|\\.hdl)$`, 'i')

// Hosts match these two natively, so that ordinary modules never reach our hooks.
export const PROGRAM_ID = new RegExp(
  String.raw`^[^?\x00]*([\\/][^.\\/?]*|${EXTENSION}|\.hdl)(\?|$)`,
  'i',
)
// Spelt out, because importing core's options would load its diagnostics as the host starts.
export const OPTION_QUERY = /[?&]((optimize|bootstrap|os|prefer)=|(program|sources|strict)(&|=|$))/

/** What Vite adds to an import by itself. */
const HOST_KEYS = ['import', 't', 'v']
/** Queries that ask for the file itself. */
const ASSET_KEYS = ['raw', 'url', 'inline', 'no-inline']

/**
 * In an id, the way from the program to its OS folder. Hosts name chunks after ids, so an absolute
 * `os` there would be published.
 */
const OS_FROM_PROGRAM = 'os-at'

export const toPosix = (path: string): string => path.replaceAll(sep, '/')

export function splitQuery(specifier: string): [path: string, query: URLSearchParams] {
  const [path, ...rest] = specifier.split('?')
  const query = new URLSearchParams(rest.join('?'))
  for (const key of HOST_KEYS) query.delete(key)
  return [path, query]
}

export const asksForAsset = (query: URLSearchParams): boolean =>
  ASSET_KEYS.some((key) => query.has(key))

/**
 * The id is the real path, the one form that works in every host. But Vite cuts an id at `#` or
 * `?`, and other plugins would claim a folder named `x.json` if it had no final slash.
 */
export function idOf(path: string, query: URLSearchParams): string {
  const slash = basename(path).includes('.') && isFolder(path) ? '/' : ''
  const os = query.get('os')
  if (os && isAbsolute(os)) {
    query.delete('os')
    query.set(OS_FROM_PROGRAM, toPosix(relative(path, os)))
  }
  query.sort()
  const search = query.size > 0 ? `?${query}` : ''
  return `${toPosix(path).replace(/[#?]/g, encodeURIComponent)}${slash}${search}`
}

/** Undoes what `idOf` does to a query. */
export function restoreOs(path: string, query: URLSearchParams): void {
  const os = query.get(OS_FROM_PROGRAM)
  if (os !== null) query.set('os', toPosix(resolve(path, os)))
  query.delete(OS_FROM_PROGRAM)
}

/** Undoes what `idOf` does to a path. */
export function pathOf(idPath: string): string {
  const path = idPath.replace(/(?<=.)\/$/, '')
  return existsSync(path) ? path : path.replace(/%23|%3F/g, decodeURIComponent)
}
