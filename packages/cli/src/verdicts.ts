import { basename, dirname, join, resolve } from 'node:path'
import { type Builder, type Inputs, readFolder, type Sources } from '@nandpack/builder'
import { isProgramFile } from '@nandpack/compiler'
import { CompileError, type Diagnostic, type Program, printable } from '@nandpack/core'
import { chipResult, formatScriptResult, resultsOf, type ScriptResult } from '@nandpack/scripts'
import { attempt } from './diagnostics.ts'
import type { Invocation } from './invocation.ts'
import { stopwatch } from './stopwatch.ts'
import { colors, MARKS, showPath } from './terminal.ts'
import { indent } from './wording.ts'

export interface Verdict
  extends Pick<
    ScriptResult,
    'title' | 'status' | 'message' | 'notes' | 'mismatch' | 'diagnostics' | 'chip' | 'read' | 'cost'
  > {
  /** The script's, or that of a folder that could not be read. */
  path: string
  ran?: string
  /** All that there is to say, as plain text. */
  details: string
  ms: number
}

/** Never throws: whatever one submission does, the next is still tested. */
export function verdictsOn(
  script: string,
  sources: Sources,
  builder: Builder,
  { flags, options }: Invocation,
  inputs?: Inputs,
): Verdict[] {
  const elapsed = stopwatch()
  const path = join(sources.folder, script)
  let warnings: Diagnostic[] = []
  const compile = (): Program => {
    const { program } = builder.compile(sources, options)
    warnings = program.warnings
    return program
  }
  // The program's own folder is watched already.
  const read: typeof readIfThere = (folder, isWanted) =>
    readIfThere(folder, isWanted, folder === sources.folder ? undefined : inputs)
  try {
    const results = resultsOf({ ...sources, options, compile }, script, {
      prebuilt: flags.prebuilt,
      fromSources: flags['from-sources'],
      checkMemory: flags['check-memory'],
      readFile: (name) => readNamedFile(resolve(sources.folder, name), read),
      readFolder: (name) => read(resolve(sources.folder, name), isProgramFile),
    })
    const ms = elapsed() / results.length
    return results.map((result, index) => {
      const { status } = result
      // A warning, such as that of a misspelt call, is often the cause. They are the first run's.
      const needsWarnings = status === 'failed' && index === 0
      // The reference VM runs the sources as they are, and the warnings come from linking them.
      if (needsWarnings && result.machine === 'vm') attempt(compile)
      const diagnostics = [...result.diagnostics, ...(needsWarnings ? warnings : [])]
      return { ...verdictOf(result, path, ms), diagnostics }
    })
  } catch (error) {
    return [{ ...errorVerdict(path, error), ms: elapsed() }]
  }
}

/** That of comparing a course chip with its built-in, after those of the folder's `scripts`. */
export function verdictsOnChip(
  file: string,
  sources: Sources,
  scripts: Verdict[],
  readEarlierChips: () => Sources['files'],
): Verdict[] {
  const elapsed = stopwatch()
  const path = join(sources.folder, file)
  try {
    const result = chipResult(sources, file, { readEarlierChips }, scripts)
    return result ? [verdictOf(result, path, elapsed())] : []
  } catch (error) {
    return [{ ...errorVerdict(path, error), ms: elapsed() }]
  }
}

function verdictOf(result: ScriptResult, path: string, ms: number): Verdict {
  const { title, ran, status, message, notes, mismatch, diagnostics, chip, read, cost } = result
  const details = formatScriptResult(result)
  const kept = { title, ran, status, message, notes, mismatch, diagnostics, chip, read, cost }
  return { ...kept, path, details, ms }
}

export function errorVerdict(path: string, error: unknown): Verdict {
  const verdict = { path, title: basename(path), status: 'error' as const, notes: [], ms: 0 }
  if (error instanceof CompileError) {
    const { diagnostics, message } = error
    return { ...verdict, message: message.split('\n')[0], diagnostics, details: message }
  }
  const message = `A fault in nandpack itself: ${printable(String(error))}`
  return { ...verdict, message, diagnostics: [], details: (error as Error).stack ?? message }
}

/** A script may name a source or a comparison file anywhere, but no other kind of file. */
function readNamedFile(path: string, read: typeof readIfThere): string | undefined {
  const name = basename(path)
  return isProgramFile(name) ? read(dirname(path), (file) => file === name)?.[name] : undefined
}

function readIfThere(
  folder: string,
  isWanted: (name: string) => boolean,
  inputs?: Inputs,
): Sources['files'] | undefined {
  inputs?.folder(folder, ({ name }) => isWanted(name))
  const files = attempt(() => readFolder(folder, isWanted, (file) => inputs?.file(file)))
  return files instanceof CompileError ? undefined : files
}

/** The script's path, and what ran where it has several verdicts. */
export const showTitle = ({ path, title }: Verdict): string =>
  showPath(path) + printable(title.slice(basename(path).length))

export function formatVerdict(verdict: Verdict): string {
  const { status, message, notes, details } = verdict
  const name = showTitle(verdict)
  if (status === 'skipped') return colors.dim(`${MARKS.skipped} ${name}: skipped. ${message}.`)
  if (status === 'passed') {
    const cost = verdict.cost ? colors.dim(`: ${message}.`) : ''
    return [
      `${MARKS.passed} ${name}${cost}`,
      ...notes.map((note) => colors.yellow(indent(note))),
    ].join('\n')
  }
  // An error's diagnostics go to stderr, once for all the scripts that meet them.
  const explanation = status === 'error' ? [message, ...notes].join('\n') : details
  return `${MARKS.failed} ${colors.bold(name)}\n${indent(explanation)}`
}
