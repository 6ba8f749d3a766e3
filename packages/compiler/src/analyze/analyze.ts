import {
  byCodePoint,
  CompileError,
  checkReadable,
  type Diagnostic,
  diagnosticsOf,
  extensionOf,
  sourceFile,
} from '@nandpack/core'
import { type ResolvedClass, readJack } from '@nandpack/jack'
import { compile } from '../compile.ts'
import { type CompiledFile, compileModule, type FileCompiler } from '../compile-file.ts'
import { CODE_EXTENSIONS, hasExtension, isSourceFile } from '../file-kinds.ts'
import { readModule } from '../front-ends.ts'
import { gather } from '../gather.ts'
import { type CompileOptions, inputOf } from '../input.ts'
import { checkCalls } from '../link/checks.ts'
import { plan } from '../link/plan.ts'
import { allocateStatics } from '../link/statics.ts'
import {
  assemblySymbols,
  jackSymbols,
  nutSymbols,
  type SourceSymbol,
  vmSymbols,
} from './symbols.ts'

/** Both are in the order of their files' names, and then of their places. */
export interface Analysis {
  diagnostics: Diagnostic[]
  symbols: SourceSymbol[]
}

/** What one file gives by itself. */
interface Reading {
  text: string
  compiled: CompiledFile
  symbols: SourceSymbol[]
  jack?: ResolvedClass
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
    const earlier = this.#readings
    this.#readings = new Map()
    const read = (name: string, text: string): Reading => {
      const known = this.#readings.get(name) ?? earlier.get(name)
      const reading = known?.text === text ? known : this.#read(name, text)
      this.#readings.set(name, reading)
      return reading
    }
    const names = Object.keys(files).filter((name) => hasExtension(name, CODE_EXTENSIONS))
    const readings = names.sort(byCodePoint).map((name) => read(name, files[name]))
    const { strict } = this.#options
    const compileOne: FileCompiler = (name, text) => read(name, text).compiled
    // A build's diagnostics include those of its files, as the same objects.
    const diagnostics = new Set([
      ...readings.flatMap(({ compiled }) => diagnosticsOf(compiled, strict)),
      ...diagnosticsFrom(() => checkProgram(files, this.#options, compileOne)),
    ])
    return {
      diagnostics: [...diagnostics].sort(byPlace),
      symbols: readings.flatMap(({ symbols }) => symbols),
    }
  }

  /** The tree of a Jack file in the last analysis, and what its names mean. */
  jackClass(name: string): ResolvedClass | undefined {
    return this.#readings.get(name)?.jack
  }

  #read(name: string, text: string): Reading {
    const source = sourceFile(name, text)
    const extension = checkReadable(source) ? undefined : extensionOf(name)
    if (!isSourceFile(name)) {
      const { strict } = this.#options
      const diagnostics = diagnosticsFrom(() => compile({ [name]: text }, { strict }).warnings)
      const symbols = extension === '.asm' ? assemblySymbols(source) : []
      return {
        text,
        compiled: { object: { definitions: [], commandCount: 0 }, diagnostics },
        symbols,
      }
    }
    const jack = extension === '.jack' ? readJack(source) : undefined
    const module = jack?.module ?? readModule(name, text)
    const symbols = jack
      ? jackSymbols(jack.resolved, name)
      : (extension === '.nut' ? nutSymbols : vmSymbols)(module)
    return { text, compiled: compileModule(module, 'standard'), symbols, jack: jack?.resolved }
  }
}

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

/** Those that `step` returns, or else those that stop it. */
function diagnosticsFrom(step: () => Diagnostic[]): Diagnostic[] {
  try {
    return step()
  } catch (thrown) {
    if (thrown instanceof CompileError) return thrown.diagnostics
    throw thrown
  }
}

/** Those about a file as a whole, such as the count of a flood, come after its others. */
const byPlace = (a: Diagnostic, b: Diagnostic): number =>
  byCodePoint(a.file, b.file) ||
  Number(!a.frame) - Number(!b.frame) ||
  a.line - b.line ||
  a.column - b.column
