import { basename, dirname, relative, resolve, sep } from 'node:path'
import { findPrograms, isFolder, osFolderOf, readFolder } from '@nandpack/builder'
import { TOOL_KINDS } from '@nandpack/check'
import { type Assignment, scriptTestsOf, type TestFolder } from '@nandpack/check/grade'
import { isProgramFile } from '@nandpack/compiler'
import { quote, throwIfErrors } from '@nandpack/core'
import { programsFor } from '../check/programs.ts'
import { withinFolder } from '../diagnostics.ts'
import { Refusal, UsageError } from '../errors.ts'
import type { Invocation } from '../invocation.ts'
import { requirePaths } from '../programs.ts'
import { showPath } from '../terminal.ts'

const pathFrom = (root: string, path: string): string => relative(root, path).replaceAll(sep, '/')

/** What the flags ask of each student, read once, before any program of theirs has run. */
export function readAssignment({ flags, options }: Invocation): {
  assignment: Assignment
  leftOut: [name: string, reason: string][]
} {
  const kinds = TOOL_KINDS.filter((kind) => flags[kind] !== undefined)
  const judgesOs = osFolderOf(flags.os) !== undefined
  const { tests } = flags
  if (tests === undefined && kinds.length === 0 && !judgesOs) {
    throw new UsageError('Expected --tests DIR, the folder of your scripts or programs')
  }
  if (tests !== undefined) requirePaths([tests])
  if (tests !== undefined && !isFolder(tests)) {
    throw new UsageError(`--tests needs a folder, not ${quote(tests)}`)
  }
  const root = resolve(tests ?? '.')
  const folders = (tests === undefined ? [] : findPrograms(root)).map(
    (folder): TestFolder => ({
      path: pathFrom(root, folder),
      name: basename(folder),
      files: withinFolder(folder, () => readFolder(folder, isProgramFile, () => {})),
    }),
  )
  const tools = kinds.map((kind) => ({
    kind,
    command: flags[kind] as string,
    programs: programsFor(kind, tests === undefined ? [] : [tests]).map((program) => ({
      ...program,
      path: pathFrom(root, resolve(program.path)) || pathFrom(dirname(root), root),
    })),
  }))
  // A tool is judged on the programs themselves, and their scripts would ask for its output as well.
  const scripts = scriptTestsOf(kinds.length > 0 ? [] : folders)
  withinFolder(root, () => throwIfErrors(scripts.errors))
  if (scripts.tests.length + kinds.length === 0 && !judgesOs) {
    const reasons = scripts.leftOut.slice(0, 3).map(([name, why]) => `\n  ${quote(name)}: ${why}`)
    throw new Refusal(`No script at or below ${showPath(root)} can earn a point${reasons.join('')}`)
  }
  const assignment: Assignment = {
    folders,
    scripts: scripts.tests,
    tools,
    osFolder: judgesOs ? pathFrom('.', flags.os as string) : undefined,
    options: {
      ...options,
      os: flags.os === 'none' ? 'none' : undefined,
      strict: !flags['no-strict'],
    },
    fromSources: flags['from-sources'] === true,
  }
  return { assignment, leftOut: scripts.leftOut }
}
