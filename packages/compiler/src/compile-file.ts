import {
  type ClassInfo,
  type Diagnostic,
  diagnoseFile,
  isError,
  type Subroutine,
} from '@nandpack/core'
import { describeClass, type References, splitFunctions, type VmModule } from '@nandpack/vm'
import { readModule } from './front-ends.ts'
import { MAX_FUNCTIONS } from './limits.ts'
import { tooManyFunctions } from './problems.ts'
import type { TranslatorMode, VmObject } from './translator/object.ts'
import { translate } from './translator/translate.ts'

/** What a caller must know of a subroutine. VM code gives only the name. */
export type Heading = Pick<Subroutine, 'name' | 'kind' | 'returnType' | 'arguments'>

/** All that a build needs of one file. It is plain data, so it can be cached. */
export interface CompiledFile {
  /** Empty where there are errors. */
  object: VmObject
  /** Missing where there are errors. */
  classInfo?: ClassInfo
  /** In its place: in an analysis, or where what the file declares is known in spite of errors. */
  outline?: { name: string; subroutines: Heading[] }
  references?: References
  diagnostics: Diagnostic[]
  /** The errors that `strict` adds. */
  refusals?: Diagnostic[]
}

export type FileCompiler = (name: string, text: string, mode: TranslatorMode) => CompiledFile

/** A file in a build. */
export interface Unit {
  name: string
  text: string
  compiled: CompiledFile
  /** An OS class that we linked in, rather than a file of the program's folder. */
  isOs: boolean
  /** Whether that class is the bundled OS's, rather than one from the `os` option's folder. */
  isBundled?: boolean
}

/** As objects, commands take much room and only the optimizer needs them, so they are not cached. */
const modules = new WeakMap<CompiledFile, VmModule>()

export function compileFile(
  name: string,
  text: string,
  mode: TranslatorMode,
  delayFunction?: string,
): CompiledFile {
  return compileModule(readModule(name, text), mode, delayFunction)
}

export function compileModule(
  module: VmModule,
  mode: TranslatorMode,
  delayFunction?: string,
): CompiledFile {
  const compiled: CompiledFile = {
    object: { definitions: [], commandCount: 0 },
    references: module.references,
    diagnostics: module.diagnostics,
    refusals: module.refusals,
  }
  const { source, commands, names } = module
  if (commands.length > MAX_FUNCTIONS && splitFunctions(commands).length > MAX_FUNCTIONS) {
    compiled.diagnostics = [diagnoseFile(tooManyFunctions(), source.name)]
  } else if (!module.diagnostics.some(isError)) {
    const { object, warnings } = translate(module, mode, delayFunction)
    compiled.object = object
    compiled.classInfo = describeClass(module)
    compiled.diagnostics = [...module.diagnostics, ...warnings]
  } else if (names) {
    const subroutines = [...names.functions].map(([name, heading]) => ({ name, ...heading }))
    compiled.outline = { name: names.className, subroutines }
  }
  modules.set(compiled, module)
  return compiled
}

export function moduleOf({ name, text, compiled }: Unit): VmModule {
  let module = modules.get(compiled)
  if (!module) {
    module = readModule(name, text)
    modules.set(compiled, module)
  }
  return module
}
