import { compile, compileFile, isSourceFile, optionsFor } from '@nandpack/compiler'
import type { Options, Program } from '@nandpack/core'
import type { Cache } from './cache.ts'
import type { NamedFiles } from './discovery.ts'
import { isCodeFile } from './file-kinds.ts'

export interface Compilable extends NamedFiles {
  /** Tells the program from others of its name. Nothing is read from it, or from `osFolder`. */
  folder: string
  osFolder?: string
  osFiles?: Record<string, string>
}

export interface Compiled {
  /** The same object as last time if nothing has changed, so treat it as read-only. */
  program: Program
  /** The names of the files that the cache did not serve. */
  compiled: string[]
}

/** Compiles only the files that the cache has not seen. Throws `CompileError`. */
export function compileCached(cache: Cache, sources: Compilable, options: Options): Compiled {
  const { name, folder, files, osFolder, osFiles } = sources
  // Where the OS lies must not show in the program, which is the same on every machine.
  const resolved = optionsFor(files, { ...options, name, os: osFiles ? 'folder' : options.os })
  const compiled = new Set<string>()

  const compileOne: typeof compileFile = (file, text, mode) => {
    const home = osFolder && files[file] !== text ? osFolder : folder
    // The second slot serves a tree in which many folders have a copy of the same class.
    const slots = [`${mode} ${home}/${file}`, `${mode} ${file}`]
    return cache.obtain(slots, ['object', file, mode, text], () => {
      compiled.add(file)
      return compileFile(file, text, mode)
    })
  }

  const settings = JSON.stringify([name, resolved, Object.keys(files), Object.keys(osFiles ?? {})])
  const inputs = ['program', settings, ...Object.values(files), ...Object.values(osFiles ?? {})]
  const slot = JSON.stringify([folder, name, resolved, osFolder])
  const program = cache.obtain([slot], inputs, () => {
    const linked = compile(files, { ...resolved, name, osFiles }, compileOne)
    // Assembly has no objects: it is assembled whenever the program is not in the cache.
    if (!Object.keys(files).some(isSourceFile)) {
      for (const file of linked.sourceMap.files.filter(isCodeFile)) compiled.add(file)
    }
    return linked
  })
  return { program, compiled: [...compiled] }
}
