import { assembleFile, type Image, readHack } from '@nandpack/assembler'
import { byCodePoint, CompileError, diagnoseFile, sourceFile, stemOf } from '@nandpack/core'
import { CODE_EXTENSIONS, hasExtension, IMAGE_EXTENSIONS } from './file-kinds.ts'
import type { Input } from './input.ts'
import { noSources, severalPrograms } from './problems.ts'

/** A program with no VM code is one `.asm` file, or failing that one `.hack` file. */
export function readImage({ name, files, options }: Input): Image {
  for (const extension of IMAGE_EXTENSIONS) {
    const all = Object.keys(files).filter((file) => hasExtension(file, [extension]))
    if (all.length === 0) continue
    const named = all.filter((file) => stemOf(file).toLowerCase() === name.toLowerCase())
    const [file, other] = named.length === 1 ? named : all
    if (other) throw new CompileError([diagnoseFile(severalPrograms(all.sort(byCodePoint)), name)])
    return (extension === '.asm' ? assembleFile : readHack)(
      sourceFile(file, files[file]),
      options.strict,
    )
  }
  throw new CompileError([diagnoseFile(noSources(CODE_EXTENSIONS), name)])
}
