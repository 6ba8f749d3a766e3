/** Which runs a script gets: one on what we build, and one on each kind of file that is prebuilt. */
import { classUnderTest } from '@nandpack/compiler'
import { extensionOf, type Program, printable, quote, requireSources } from '@nandpack/core'
import { type BuiltKind, Folder, scriptsOf } from './folder.ts'
import type { Script } from './syntax.ts'
import type { ScriptFolder, ScriptOptions, ScriptResult, Verdict } from './types.ts'
import { readScript, verdictOf } from './verdict.ts'

const BUILT_KINDS: BuiltKind[] = ['vm', 'image']
const FILES_NAMED = 3
const WARNINGS_SHOWN = 3

const NOTHING_PREBUILT: Verdict = {
  status: 'skipped',
  message: "It runs the translator's input, and so says nothing about what was prebuilt",
}

export const isFailure = ({ status }: Pick<ScriptResult, 'status'>): boolean =>
  status === 'failed' || status === 'error'

/** Every verdict on every script of the folder. */
export function runScripts(files: Program | ScriptFolder, options?: ScriptOptions): ScriptResult[] {
  if ('rom' in files) requireSources(files, 'A script')
  return scriptsOf(files.files).flatMap((name) => resultsOf(files, name, options))
}

/** One verdict for a script: the first that fails, if any does. */
export function runScript(
  files: Program | ScriptFolder,
  name: string,
  options?: ScriptOptions,
): ScriptResult {
  const results = resultsOf(files, name, options)
  return results.find(isFailure) ?? results[0]
}

/** Every verdict on one script. That on the sources comes first. */
export function resultsOf(
  files: Program | ScriptFolder,
  name: string,
  options: ScriptOptions = {},
): ScriptResult[] {
  if ('rom' in files) requireSources(files, 'A script')
  const open = (takes: BuiltKind[]): Folder => new Folder(files, name, options, takes)
  const first = open(options.prebuilt ? BUILT_KINDS : [])
  const script = readScript(first, name)
  const run = (folder: Folder): ScriptResult =>
    resultOf(name, script, verdictOf(script, folder, options), folder)
  if (options.prebuilt && runsTranslatorInput(files, first, script)) {
    return [resultOf(name, script, NOTHING_PREBUILT, first)]
  }

  const ours = run(first)
  const others = BUILT_KINDS.filter((kind) => first.passedOver[kind].size > 0)
  if (others.length === 0) return [ours]
  if (options.fromSources) {
    const unused = others.flatMap((kind) => [...first.passedOver[kind]].map(quote))
    ours.notes.push(`Only the sources ran, and not ${listed(unused)}.`)
    return [ours]
  }
  const theirs = others.map((kind) => run(open([kind])))
  for (const { notes } of ours.passed ? theirs.filter(isFailure) : []) {
    notes.push('The sources pass, so what was built from them is wrong or out of date.')
  }
  return [
    { ...ours, title: `${name} (from the sources)` },
    ...theirs.map((result) => ({ ...result, title: `${name} (${result.ran})` })),
  ]
}

export function resultOf(
  name: string,
  script: Pick<Script, 'machine'>,
  verdict: Verdict,
  folder: Folder,
): ScriptResult {
  return {
    script: name,
    title: name,
    ran: listed([...folder.taken]) || 'sources',
    passed: verdict.status === 'passed',
    machine: script.machine,
    cycles: 0,
    output: '',
    echoes: [],
    diagnostics: [],
    ...(script.machine === 'hardware' && { read: [...folder.opened] }),
    ...verdict,
    notes: [...(verdict.notes ?? []), ...suspectsOf(verdict, folder), ...folder.notes],
  }
}

/** A warning, such as that of a label defined twice, is often the cause of a failure. */
function suspectsOf({ status }: Verdict, { warnings }: Folder): string[] {
  const shown = status === 'failed' ? warnings.slice(0, WARNINGS_SHOWN) : []
  return shown.map(({ file, line, message }) => `${printable(file)}:${line}: ${message}.`)
}

function listed(names: string[]): string {
  const rest = names.length - FILES_NAMED
  return names.slice(0, FILES_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}

/**
 * In projects 7 and 8 the `.vm` files are given, and `XVME.tst` only shows what they do. Beside
 * Jack, or with no script for the CPU, they are the output of the user's compiler.
 */
function runsTranslatorInput(
  { name = '', files }: Program | ScriptFolder,
  folder: Folder,
  { machine, source }: Script,
): boolean {
  const hasJack = Object.keys(files).some((file) => extensionOf(file) === '.jack')
  if (machine !== 'vm' || hasJack || classUnderTest(name, files)) return false
  const isForCpu = (other: string): boolean => {
    const { machine, diagnostics } = readScript(folder, other)
    return machine === 'cpu' && diagnostics.length === 0
  }
  return /VME\.tst$/i.test(source.name) || scriptsOf(files).some(isForCpu)
}
