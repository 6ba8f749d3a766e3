import {
  type Options,
  type Program,
  type ResolvedOptions,
  resolveOptions,
  stemOf,
} from '@nandpack/core'
import { CODE_EXTENSIONS, hasExtension } from './file-kinds.ts'
import { classUnderTest } from './under-test.ts'

export interface CompileOptions extends Options {
  /** By default the name of the only source file, or `program`. */
  name?: string
  /** The files of `os`, where that names a folder. */
  osFiles?: Record<string, string>
}

/** Everything that decides what a program compiles to. A program carries it. */
export type Input = Pick<Program, 'name' | 'files' | 'osFiles' | 'options'>

export function inputOf(files: Record<string, string>, options: CompileOptions): Input {
  const { osFiles } = options
  const code = Object.keys(files).filter((file) => hasExtension(file, CODE_EXTENSIONS))
  const name = options.name ?? (code.length === 1 ? stemOf(code[0]) : 'program')
  return {
    name,
    files: { ...files },
    ...(osFiles && { osFiles }),
    options: optionsFor(files, options),
  }
}

/** They may be a program's own, resolved already. A folder tests a class only if no OS was chosen. */
export function optionsFor(
  files: Record<string, string>,
  options: CompileOptions & Pick<ResolvedOptions, 'underTest'>,
): ResolvedOptions {
  const { name, os, osFiles } = options
  const isOsChosen = os !== undefined || osFiles !== undefined
  const underTest = isOsChosen || !name ? options.underTest : classUnderTest(name, files)
  return { ...resolveOptions(options), ...(underTest && { underTest }) }
}
