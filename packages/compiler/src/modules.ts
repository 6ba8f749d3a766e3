/** A program's VM commands, for tools that speak in the source's terms. */
import { OS_PREFIX, type Program, sourceFile } from '@nandpack/core'
import { commandsOf, type VmModule } from '@nandpack/vm'
import { compileFile, moduleOf } from './compile-file.ts'
import { gather } from './gather.ts'
import { type CompileOptions, inputOf } from './input.ts'
import { addressesByFile } from './link/statics.ts'
import { osTexts } from './os.ts'

/** Aligned with `sourceMap.files`. Empty for a program that was assembled. */
export function modulesOf(program: Program): VmModule[] {
  return (program.classes ?? []).map((info, file) => {
    const name = program.sourceMap.files[file]
    const source = sourceFile(name, textOf(program, name))
    return { source, commands: commandsOf(info), diagnostics: [] }
  })
}

/** The text of a file in the source map, whether it is the folder's or the OS's. */
export function textOf({ files, osFiles, options }: Program, name: string): string {
  if (Object.hasOwn(files, name)) return files[name]
  return osTexts(options, osFiles)[name.slice(OS_PREFIX.length)]
}

/** The modules that `compile` would link. Throws a `CompileError`. */
export function loadModules(
  files: Record<string, string>,
  options: CompileOptions = {},
): VmModule[] {
  return gather(inputOf(files, options), compileFile).units.map(moduleOf)
}

/** For each module, the address of each of its statics by index. It is the same in every mode. */
export function staticAddresses({ statics = [], sourceMap }: Program): Map<number, number>[] {
  return addressesByFile(statics, sourceMap.files.length)
}
