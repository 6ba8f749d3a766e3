import { join } from 'node:path'
import { codeFilesOf, realPathOf } from '@nandpack/builder'
import { formatAsm, formatHack, formatListing, isSourceFile, modulesOf } from '@nandpack/compiler'
import {
  CompileError,
  type Diagnostic,
  diagnoseFile,
  extensionOf,
  MAIN,
  type Program,
  stemOf,
  withoutSources,
} from '@nandpack/core'
import { formatHtml } from '@nandpack/game'
import type { KeyboardOptions } from '@nandpack/harness'
import { type Command, formatVm } from '@nandpack/vm'
import { attempt } from '../diagnostics.ts'
import type { Flags } from '../invocation.ts'
import { notOurFile } from '../problems.ts'
import { isSameFile } from '../programs.ts'
import type { Job } from './jobs.ts'
import { isOutputOf, mayWrite, recordedIn, removeRecorded, writeRecorded } from './records.ts'

interface Format {
  extension: string
  /** The flag that asks for it, unless it is always written. */
  flag?: keyof Flags
  render(program: Program, flags: Flags): string
}

/** The files that are named after the program. */
const FORMATS: Format[] = [
  {
    extension: '.hack',
    // Given the sources, it spends seconds on finding a mode that fits, which a page does not need.
    render: (program, { html }) => formatHack(html ? withoutSources(program) : program),
  },
  { extension: '.asm', render: formatAsm },
  { extension: '.lst', flag: 'listing', render: formatListing },
  {
    extension: '.html',
    flag: 'html',
    render: (program, { letters }) => formatHtml(program, { letters } as KeyboardOptions),
  },
]

interface Output {
  path: string
  text: string
}

export interface Update {
  written: string[]
  errors: Diagnostic[]
}

/**
 * Leaves the outputs of this build and of no earlier one, which must not pass for this one's.
 * With no program, that is none. Where a file of the user's is in the way, nothing is changed.
 */
export function updateOutputs(job: Job, program: Program | undefined, flags: Flags): Update {
  const { name } = job.sources
  const errors: Diagnostic[] = []
  const written: string[] = []
  function orError<Result>(step: () => Result): Result | undefined {
    const result = attempt(step)
    if (!(result instanceof CompileError)) return result
    errors.push(...result.diagnostics)
    return undefined
  }

  const outputs: Output[] = []
  if (program) {
    for (const { path, flag, render } of namedOutputs(job)) {
      if (!flag || flags[flag]) orError(() => outputs.push({ path, text: render(program, flags) }))
    }
    if (flags['emit-vm']) outputs.push(...classOutputs(job, program))
  }
  const inTheWay = outputs.filter(({ path, text }) => !mayWrite(path, text))
  if (inTheWay.length > 0) {
    errors.push(...inTheWay.map(({ path }) => diagnoseFile(notOurFile(), path)))
    return { written, errors }
  }

  function remove(path: string): void {
    if (isOutputOf(name, path)) orError(() => removeRecorded(path))
  }
  // Before writing: on a disk that ignores case, an old `ball.vm` and a new `Ball.vm` are one file.
  const wanted = new Set(outputs.map(({ path }) => path))
  for (const path of orError(() => earlierOutputs(job)) ?? []) if (!wanted.has(path)) remove(path)
  for (const { path, text } of outputs) {
    orError(() => {
      writeRecorded(name, path, text)
      written.push(path)
    })
    if (!written.includes(path)) remove(path)
  }
  return { written, errors }
}

function namedOutputs({ sources, out }: Job): (Format & { path: string })[] {
  const { name, folder } = sources
  const code = codeFilesOf(sources)
  const images = code.some(isSourceFile) ? [] : code
  // Beside an input, our copy of an .asm or disassembly of a .hack would be worse than none.
  const needless =
    images.length > 0 && isSameFile(out, folder) ? ['.asm', extensionOf(images[0])] : []
  return FORMATS.filter(({ extension }) => !needless.includes(extension))
    .map((format) => ({ ...format, path: join(out, name + format.extension) }))
    .filter(({ path }) => !images.some((file) => isSameFile(path, join(folder, file))))
}

/** The program's own classes, without those of the OS that were linked in. */
function classOutputs({ sources, classFolder }: Job, program: Program): Output[] {
  return modulesOf(program).flatMap(({ commands }, index) => {
    const file = program.sourceMap.files[index]
    const path = join(classFolder, `${classOf(file, commands)}.vm`)
    const isOwn = Object.hasOwn(sources.files, file)
    // Written into MathTest, the class from above would hide its own source from then on.
    const wouldHide = file.startsWith('../') && isSameFile(classFolder, sources.folder)
    return isOwn && !wouldHide && !isSameFile(path, join(sources.folder, file))
      ? { path, text: formatVm(commands) }
      : []
  })
}

/** The course's VM emulator wants a file named after its class. In Nut, any file may be `Main`. */
function classOf(file: string, commands: Command[]): string {
  const isMain = commands.some((command) => command.op === 'function' && command.name === MAIN)
  return isMain && extensionOf(file) === '.nut' ? 'Main' : stemOf(file)
}

/** Where an earlier build may have left files. An output that has become an input is not among them. */
function earlierOutputs(job: Job): string[] {
  const { sources, failure, out, classFolder } = job
  // Of a folder that could not be read, any file may be an input.
  if (failure && isSameFile(out, sources.folder)) return []
  const named = namedOutputs(job).map(({ path }) => path)
  if (!failure && !codeFilesOf(sources).some(isSourceFile)) return named
  const inputs = [
    ...Object.keys(sources.files).map((file) => join(sources.folder, file)),
    ...Object.keys(sources.osFiles ?? {}).map((file) => join(sources.osFolder ?? '', file)),
  ]
  const classes = recordedIn(classFolder).filter(isSourceFile)
  const real = new Set(classes.length > 0 ? inputs.map(realPathOf) : [])
  return [...named, ...classes.filter((path) => !real.has(realPathOf(path)))]
}
