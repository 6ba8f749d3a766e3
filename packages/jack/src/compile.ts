import { Reporter, type SourceFile, stemOf } from '@nandpack/core'
import { MAX_COMMANDS, tooManyCommands, type VmModule } from '@nandpack/vm'
import { emitSubroutine, namesOf } from './emit/emit.ts'
import { joined } from './joined.ts'
import { parseClass } from './parse/parse.ts'
import type { ResolvedClass } from './resolve/meanings.ts'
import { resolveClass } from './resolve/resolve.ts'
import { refuseAsCourse } from './strict/refuse.ts'

export interface JackFile {
  /** The tree, and what its names mean. */
  resolved: ResolvedClass
  /** It has no commands where there are errors. */
  module: VmModule
}

/** Parses, resolves and emits one file. It takes any text, and never throws. */
export function readJack(source: SourceFile): JackFile {
  const reporter = new Reporter(source)
  const tree = parseClass(source.text, reporter)
  const resolved = resolveClass(tree, stemOf(source.name), reporter)
  if (!reporter.hasErrors) refuseAsCourse(resolved, reporter)
  return jackFileOf(source, resolved, reporter, emitSubroutine)
}

export function jackFileOf(
  source: SourceFile,
  resolved: ResolvedClass,
  reporter: Reporter,
  emit: typeof emitSubroutine,
): JackFile {
  let count = 0
  const commands = joined(
    (reporter.hasErrors ? [] : resolved.subroutines).map((subroutine) => {
      const own = count > MAX_COMMANDS ? [] : emit(subroutine, resolved)
      count += own.length
      return own
    }),
  )
  if (commands.length > MAX_COMMANDS) reporter.report(tooManyCommands(), commands[MAX_COMMANDS])
  const { diagnostics, refusals } = reporter
  const { references } = resolved
  return {
    resolved,
    module: { source, commands, diagnostics, refusals, names: namesOf(resolved), references },
  }
}

/** The front end. A build keeps modules, so they do not hold on to the tree. */
export const compileJack = (source: SourceFile): VmModule => readJack(source).module
