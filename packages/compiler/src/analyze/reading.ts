import {
  CompileError,
  checkReadable,
  type Diagnostic,
  extensionOf,
  type SourceFile,
  sourceFile,
} from '@nandpack/core'
import { JackReader, type ResolvedClass, readJack } from '@nandpack/jack'
import type { VmModule } from '@nandpack/vm'
import { compile } from '../compile.ts'
import type { CompiledFile } from '../compile-file.ts'
import { isSourceFile } from '../file-kinds.ts'
import { readModule } from '../front-ends.ts'
import { declare } from './declare.ts'
import {
  assemblySymbols,
  jackSymbols,
  nutSymbols,
  type SourceSymbol,
  vmSymbols,
} from './symbols.ts'

/** What one file gives by itself. */
export interface Reading {
  text: string
  compiled: CompiledFile
  symbols(): SourceSymbol[]
  /** Where its language compiles to VM commands. */
  module?: VmModule
  /** In Jack: the tree, and what its names mean. */
  jack?: ResolvedClass
  reader?: JackReader
}

/** It takes parts out of `earlier`, a reading of the same file, which is of no use afterwards. */
export function readFile(name: string, text: string, strict = false, earlier?: Reading): Reading {
  const source = sourceFile(name, text)
  const extension = checkReadable(source) ? undefined : extensionOf(name)
  if (!isSourceFile(name)) return readImage(source, text, extension, strict)
  const isJack = extension === '.jack'
  const reader = isJack && !strict ? (earlier?.reader ?? new JackReader()) : undefined
  const jack = isJack ? (reader?.read(source) ?? readJack(source)) : undefined
  const module = jack?.module ?? readModule(name, text)
  const symbols = (): SourceSymbol[] =>
    jack
      ? jackSymbols(jack.resolved, name)
      : (extension === '.nut' ? nutSymbols : vmSymbols)(module)
  const compiled = declare(module)
  return { text, compiled, symbols, module, jack: jack?.resolved, reader }
}

function readImage(
  source: SourceFile,
  text: string,
  extension: string | undefined,
  strict: boolean,
): Reading {
  const diagnostics = diagnosticsFrom(() => compile({ [source.name]: text }, { strict }).warnings)
  return {
    text,
    compiled: { object: { definitions: [], commandCount: 0 }, diagnostics },
    symbols: () => (extension === '.asm' ? assemblySymbols(source) : []),
  }
}

/** Those that `step` returns, or else those that stop it. */
export function diagnosticsFrom(step: () => Diagnostic[]): Diagnostic[] {
  try {
    return step()
  } catch (thrown) {
    if (thrown instanceof CompileError) return thrown.diagnostics
    throw thrown
  }
}
