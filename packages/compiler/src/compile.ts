import type { Program } from '@nandpack/core'
import { compileFile, type FileCompiler } from './compile-file.ts'
import { isSourceFile } from './file-kinds.ts'
import { gather } from './gather.ts'
import { readImage } from './image.ts'
import { type CompileOptions, inputOf } from './input.ts'
import { translatedPieces } from './link/layout.ts'
import { link } from './link/link.ts'
import { plan } from './link/plan.ts'
import { allocateStatics } from './link/statics.ts'
import { optimize } from './optimizer/optimize.ts'
import type { RunPass } from './optimizer/pass.ts'

/** Compiles a folder's files, given by name. Throws a `CompileError` with all of their errors. */
export function compile(
  files: Record<string, string>,
  options: CompileOptions = {},
  compileOne: FileCompiler = compileFile,
  runPass?: RunPass,
  romWords?: number,
): Program {
  const input = inputOf(files, options)
  if (!Object.keys(files).some(isSourceFile)) return { ...input, ...readImage(input) }
  const { units, mode, osStarts, warnings } = gather(input, compileOne)
  const planned = plan(units, input.options.bootstrap, osStarts)
  const statics = allocateStatics(planned)
  const goal = input.options.optimize
  const generated =
    goal === 'speed' || goal === 'size'
      ? optimize(planned, statics, goal, runPass, romWords)
      : { pieces: translatedPieces(planned) }
  const image = link(planned, statics, generated, mode)
  return { ...input, ...image, warnings: [...image.warnings, ...warnings] }
}
