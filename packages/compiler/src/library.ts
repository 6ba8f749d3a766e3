import { CompileError, type Program } from '@nandpack/core'
import { compileFile } from './compile-file.ts'
import { gather } from './gather.ts'
import { translatedPieces } from './link/layout.ts'
import { link } from './link/link.ts'
import { plan } from './link/plan.ts'
import { allocateStatics } from './link/statics.ts'
import { addOsClasses } from './os.ts'

const wholeLibraries = new WeakMap<Program, Program>()

/**
 * The program in `standard` with no function dropped and the whole OS, so that any function can be
 * entered with the book's frame. Its statics are where the program has them, and `$halt` is a place
 * to return to.
 */
export function compileLibrary(program: Program, functionName: string): Program {
  try {
    const library = wholeLibraries.get(program) ?? linkLibrary(program)
    wholeLibraries.set(program, library)
    return library
  } catch (thrown) {
    // The rest of the OS may have no room for its statics.
    if (thrown instanceof CompileError) return linkLibrary(program, [functionName])
    throw thrown
  }
}

function linkLibrary({ name, files, osFiles, ...program }: Program, wanted?: string[]): Program {
  const input = {
    name,
    files,
    osFiles,
    options: { ...program.options, optimize: 'standard' as const },
  }
  const { units, os, mode, osStarts } = gather(input, compileFile)
  addOsClasses(units, os, wanted ?? [...os.keys()].map((className) => `${className}.`))
  const planned = plan(units, input.options.bootstrap, osStarts)
  const whole = { ...planned, kept: [...new Set([...planned.kept, ...planned.functions.values()])] }
  const statics = allocateStatics(whole, program.statics)
  const image = link(whole, statics, { pieces: translatedPieces(whole, true) }, mode)
  return { ...input, ...image }
}
