import { compile } from '@nandpack/compiler'
import { type Program, requireSources } from '@nandpack/core'

const rebuilt = new WeakMap<Program, Program>()

/**
 * The program as the heap's checks need it. The optimizer may inline an allocation or keep a
 * pointer where no check can see it, so an optimised program is built again in `standard`.
 */
export function checkable(program: Program): Program {
  const { name, files, osFiles, options, folder, osFolder } = program
  if (!program.statics) {
    throw new Error(
      'Checking memory needs Jack or VM code: assembly has no heap that we can follow',
    )
  }
  if (options.optimize === 'none' || options.optimize === 'standard') return program
  requireSources(program, `Checking the memory of a program built in \`${options.optimize}\``)
  const standard = rebuilt.get(program) ?? {
    ...compile(files, { ...options, name, osFiles, optimize: 'standard' }),
    folder,
    osFolder,
  }
  rebuilt.set(program, standard)
  return standard
}
