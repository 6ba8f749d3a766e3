/** What a module exports where that is not the program as it was built. */
import type { Sources } from '@nandpack/builder'
import { type Program, quote, withoutSources } from '@nandpack/core'
import type { Chip } from '@nandpack/hdl'
import type { Rollup } from 'vite'

/** Only sources can show what a program's own `Output` draws, so that is learnt before they go. */
export async function published(program: Program | Chip): Promise<Program | Chip> {
  if ('designs' in program) {
    const { name, inputs, outputs, designs } = program
    return { name, inputs, outputs, designs, warnings: [] }
  }
  const names = Object.keys({ ...program.files, ...program.osFiles })
  const mayHaveFont = names.some((name) => /(^|\/)Output\./.test(name))
  const font = mayHaveFont ? (await import('./from-harness.ts')).ownFont(program) : undefined
  return { ...withoutSources(program), font }
}

/** With the paths that a coverage report needs. */
export async function located(
  program: Program,
  { folder, osFolder }: Sources,
  context: Rollup.PluginContext,
): Promise<Program> {
  if (!(await import('./from-harness.ts')).canBeCovered(program.options)) {
    context.warn(
      `Runs of ${quote(program.name)} are left out of the coverage: \`${program.options.optimize}\` removes and merges lines.`,
    )
  }
  return { ...program, folder, osFolder }
}
