import {
  CompileError,
  type Diagnostic,
  diagnoseFile,
  isChipFile,
  type SourceFile,
  sourceFile,
  stemOf,
  throwIfErrors,
} from '@nandpack/core'
import type { Chip, Design } from './design/design.ts'
import { type Library, Resolver } from './design/resolver.ts'
import type { ChipSyntax } from './parse/syntax.ts'
import { noChipFile } from './problems.ts'

export { isChipFile }

/**
 * The chip `name` (`ALU` or `ALU.hdl`) of a folder's files. Parts come from the folder, and then
 * from the built-in chips. Throws a `CompileError`.
 */
export function compileChip(files: Record<string, string>, name: string): Chip {
  const library = folderLibrary(files)
  const stem = isChipFile(name) ? stemOf(name) : name
  const source = library.fileOf(stem)
  if (!source) throw new CompileError([diagnoseFile(noChipFile(stem), `${stem}.hdl`)])
  return { ...chipOf(source, library), files }
}

export function chipOf(source: SourceFile, library: Library): Chip {
  const resolver = new Resolver(library)
  const index = resolver.resolve(source)
  const { designs, diagnostics } = resolver
  throwIfErrors(diagnostics)
  const { name, inputs, outputs } = designs[index as number]
  return { name, inputs, outputs, designs, warnings: diagnostics }
}

export interface ChipAnalysis {
  /** Those of the file, and of the files that it uses. */
  diagnostics: Diagnostic[]
  /** The tree of each of those files. */
  syntaxes: Map<string, ChipSyntax>
  /** Every chip that it uses, and last its own, as far as they could be read. */
  designs: Design[]
}

/** For an editor: what can be told of `files[file]`, however unfinished. It never throws. */
export function analyzeChip(files: Record<string, string>, file: string): ChipAnalysis {
  const resolver = new Resolver(folderLibrary(files))
  resolver.resolve(sourceFile(file, files[file]))
  const { diagnostics, syntaxes, designs } = resolver
  return { diagnostics, syntaxes, designs }
}

export interface FolderLibrary extends Library {
  fileOf(name: string): SourceFile | undefined
  /** The files that have been asked for, by name. */
  sources: Map<string, SourceFile>
}

export function folderLibrary(files: Record<string, string>): FolderLibrary {
  const names = Object.keys(files).filter(isChipFile)
  const exact = new Map(names.map((file) => [stemOf(file), file]))
  // On Windows and macOS, `mux.hdl` serves as `Mux.hdl`.
  const anyCase = new Map(names.map((file) => [stemOf(file).toLowerCase(), file]))
  const sources = new Map<string, SourceFile>()
  const fileOf = (name: string): SourceFile | undefined => {
    const file = exact.get(name) ?? anyCase.get(name.toLowerCase())
    if (file && !sources.has(file)) sources.set(file, sourceFile(file, files[file]))
    return file ? sources.get(file) : undefined
  }
  return { fileOf, find: fileOf, names: [...exact.keys()], sources }
}
