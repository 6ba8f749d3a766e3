import { existsSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { makeFolder } from './make-folder.ts'
import { nearest } from './nearest.ts'
import { writeAtomically } from './write-atomically.ts'

/** The package's own types refer to this. Package managers leave a folder with a dot alone. */
const DECLARATIONS = '@types/.nandpack/index.d.ts'

/**
 * Tells TypeScript that imports which end like these are programs, and returns the file that says so.
 * It lies in the nearest `node_modules`. Where none can be written, the imports only lack a type.
 */
export function declarePrograms(root: string, specifiers: string[]): string | undefined {
  const modules = nearest(resolve(root), 'node_modules')
  if (!modules) return undefined
  const path = join(modules, DECLARATIONS)
  try {
    const known = existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []
    const lines = new Set([...known, ...specifiers.flatMap(declarationOf)])
    if (lines.size === known.length) return path
    makeFolder(dirname(path))
    // Under `nodenext`, TypeScript does not look for an index file by itself.
    writeAtomically(join(dirname(path), 'package.json'), '{ "types": "index.d.ts" }\n')
    writeAtomically(path, `${[...lines].sort().join('\n')}\n`)
    return path
  } catch {
    return undefined
  }
}

/** TypeScript cannot declare a relative name, but matches `*` and the last segment against one. */
function declarationOf(specifier: string): string[] {
  const ending = /[^/?]+\/?(\?.*)?$/.exec(specifier)?.[0]
  if (!ending || ending.includes('*') || /^\.\.?(\/|\?|$)/.test(ending)) return []
  return [programDeclaration(ending === specifier ? ending : `*/${ending}`)]
}

/** Says that the default export of each module that matches is a program, or a chip. */
export function programDeclaration(pattern: string): string {
  const type = /\.hdl(\?|$)/i.test(pattern) ? 'Chip' : 'Program'
  const name = type.toLowerCase()
  const body = `const ${name}: import('nandpack').${type}; export default ${name}`
  return `declare module ${JSON.stringify(pattern)} { ${body} }`
}
