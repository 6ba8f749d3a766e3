import { byCodePoint, type Diagnostic, diagnosticsOf } from '@nandpack/core'
import type { CompiledFile, FileCompiler } from '../compile-file.ts'
import { CODE_EXTENSIONS, hasExtension, isSourceFile } from '../file-kinds.ts'
import { gather } from '../gather.ts'
import { type CompileOptions, inputOf } from '../input.ts'
import { checkCalls } from '../link/checks.ts'
import { plan } from '../link/plan.ts'
import { allocateStatics } from '../link/statics.ts'
import { diagnosticsFrom, type Reading, readFile } from './reading.ts'
import type { SourceSymbol } from './symbols.ts'

/** Both are in the order of their files' names, and then of their places. */
export interface Analysis {
  diagnostics: Diagnostic[]
  symbols: SourceSymbol[]
}

/** Every file's diagnostics and symbols, whatever is wrong with it or the others. Never throws. */
export function analyze(files: Record<string, string>, options: CompileOptions = {}): Analysis {
  return new Analyzer(options).analyze(files)
}

/** Analyzes one folder again and again, and reads only the files that have changed. */
export class Analyzer {
  readonly #options: CompileOptions
  #readings = new Map<string, Reading>()

  constructor(options: CompileOptions = {}) {
    this.#options = options
  }

  analyze(files: Record<string, string>): Analysis {
    const diagnostics = this.diagnose(files)
    const symbols = codeFilesIn(files).flatMap((name) => this.read(name, files[name]).symbols())
    return { diagnostics, symbols }
  }

  /** It forgets the files that have left the folder. */
  diagnose(files: Record<string, string>): Diagnostic[] {
    const inUse = new Map<string, Reading>()
    const compileOne = (name: string, text: string): CompiledFile => {
      const reading = this.read(name, text)
      inUse.set(name, reading)
      return reading.compiled
    }
    const { strict } = this.#options
    // A build's diagnostics include those of its files, as the same objects.
    const diagnostics = new Set([
      ...codeFilesIn(files).flatMap((name) => diagnosticsOf(compileOne(name, files[name]), strict)),
      ...diagnosticsFrom(() => checkProgram(files, this.#options, compileOne)),
    ])
    this.#readings = inUse
    return [...diagnostics].sort(byPlace)
  }

  /** The result holds until the file is read with another text. */
  read(name: string, text: string): Reading {
    const known = this.#readings.get(name)
    if (known?.text === text) return known
    const reading = readFile(name, text, this.#options.strict, known)
    this.#readings.set(name, reading)
    return reading
  }
}

const codeFilesIn = (files: Record<string, string>): string[] =>
  Object.keys(files)
    .filter((name) => hasExtension(name, CODE_EXTENSIONS))
    .sort(byCodePoint)

/** The steps of a build that find problems, short of generating its code. */
function checkProgram(
  files: Record<string, string>,
  options: CompileOptions,
  compileOne: FileCompiler,
): Diagnostic[] {
  const input = inputOf(files, options)
  if (!Object.keys(files).some(isSourceFile)) return []
  const { units, osStarts, warnings } = gather(input, compileOne)
  const planned = plan(units, input.options.bootstrap, osStarts)
  const tooManyStatics = diagnosticsFrom(() => {
    allocateStatics(planned)
    return []
  })
  const ofFiles = units.flatMap(({ compiled }) => compiled.diagnostics)
  return [...ofFiles, ...warnings, ...checkCalls(planned), ...tooManyStatics]
}

/** Those about a file as a whole, such as the count of a flood, come after its others. */
const byPlace = (a: Diagnostic, b: Diagnostic): number =>
  byCodePoint(a.file, b.file) ||
  Number(!a.frame) - Number(!b.frame) ||
  a.line - b.line ||
  a.column - b.column
