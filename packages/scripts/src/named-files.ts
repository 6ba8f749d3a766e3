// The files that scripts name beyond their own folder, for a page, which cannot go and look for them.
import { isProgramFile, isSourceFile } from '@nandpack/compiler'
import { extensionOf, sourceFile, stemOf } from '@nandpack/core'
import { baseName, scriptsOf } from './folder.ts'
import { parseScript } from './parse.ts'
import { findStatement } from './syntax.ts'
import type { ScriptOptions } from './types.ts'

type Files = Record<string, string>

const withoutDot = (path: string): string => path.replace(/^\.\//, '')

function pathsIn(script: string, text: string, op: 'load' | 'compare-to'): string[] {
  const paths: string[] = []
  findStatement(parseScript(sourceFile(script, text)).statements, (statement) => {
    if (statement.op === op && statement.file) paths.push(withoutDot(statement.file))
    return false
  })
  return paths
}

/** The scripts among a folder's files that load `file`, or what is built from it. */
export function scriptsThatLoad(file: string, files: Files): Files {
  const isFile = (path: string): boolean =>
    path === baseName(path) && stemOf(path).toLowerCase() === stemOf(file).toLowerCase()
  const scripts = scriptsOf(files).filter((name) => pathsIn(name, files[name], 'load').some(isFile))
  return Object.fromEntries(scripts.map((name) => [name, files[name]]))
}

/**
 * A program's files, with those that its scripts name, each under the path that the script gives.
 * `read` gives the wanted files of the folder at `place`, which is empty or ends in a slash.
 */
export function withNamedFiles(
  files: Files,
  read: (place: string, isWanted: (name: string) => boolean) => Files,
): Files {
  const named = (op: 'load' | 'compare-to'): string[] =>
    scriptsOf(files).flatMap((script) => pathsIn(script, files[script], op))
  // Code beside the program would become part of it.
  const loaded = named('load').filter((path) => path.includes('/') || extensionOf(path) === '')
  const all = { ...files }
  for (const path of new Set([...named('compare-to'), ...loaded])) {
    if (Object.hasOwn(files, path) || path === '.' || path.startsWith('/')) continue
    const name = baseName(path)
    const isFile = isProgramFile(name)
    const place = isFile ? path.slice(0, -name.length) : path.replace(/\/?$/, '/')
    const found = read(place, isFile ? (other) => other === name : isSourceFile)
    for (const [other, text] of Object.entries(found)) all[place + other] = text
  }
  return all
}

/** Whether `withNamedFiles` has added it for a script to load, and it is no part of the program. */
export const isLoadedFromElsewhere = (path: string): boolean =>
  path.includes('/') &&
  extensionOf(path) !== '.cmp' &&
  !(isSourceFile(path) && /^(\.\.\/)+[^/]+$/.test(path))

/** Lets scripts find what `withNamedFiles` has added. */
export function readersOf(files: Files): Pick<ScriptOptions, 'readFile' | 'readFolder'> {
  const texts = new Map(Object.entries(files))
  return {
    readFile: (path) => texts.get(withoutDot(path)),
    readFolder(path) {
      const place = withoutDot(path).replace(/\/?$/, '/')
      const inside = [...texts].filter(([other]) => other === place + baseName(other))
      const found = inside.map(([other, text]) => [baseName(other), text])
      return found.length > 0 ? Object.fromEntries(found) : undefined
    },
  }
}
