import { readdirSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { findPrograms, isCodeFile, programsIn, readSources, type Sources } from '@nandpack/builder'
import { isSourceFile } from '@nandpack/compiler'
import { CompileError, extensionOf, quote } from '@nandpack/core'
import { attempt } from '../diagnostics.ts'
import { Refusal, UsageError } from '../errors.ts'
import type { Flags, Invocation } from '../invocation.ts'
import { DEFAULT_OUTPUT, isSameFile, isWithin, unreadSources } from '../programs.ts'
import { showPath } from '../terminal.ts'
import { isOutputOf } from './records.ts'

/** One program to build, and where to. */
export interface Job {
  /** Its folder, or its file where that is a program by itself. */
  path: string
  sources: Sources
  /** Why the sources could not be read. */
  failure?: CompileError
  out: string
  /** Where the `.vm` files of its classes go. */
  classFolder: string
}

type Found = Omit<Job, 'out' | 'classFolder'>

export function planJobs({ paths, flags }: Invocation): Job[] {
  const out = resolve(flags.out ?? DEFAULT_OUTPUT)
  const roots = paths.map((path) => resolve(path))
  const places = new Set(roots.flatMap((root) => programPaths(root, out)))
  const found = [...places].flatMap((path) => readPrograms(path, flags))
  if (flags.out === undefined && found.some(({ sources }) => isSameFile(out, sources.folder))) {
    throw new UsageError('The sources are in the default output folder. Name one with -o.')
  }
  const isTree = [...places].some((path) => !roots.includes(path))
  const top = isTree ? commonFolder(roots) : undefined
  const jobs = found.map((program): Job => {
    const { name, folder } = program.sources
    if (top === undefined) {
      // Most programs have a Main, so the classes of several cannot share a folder.
      return { ...program, out, classFolder: found.length > 1 ? join(out, name) : out }
    }
    const mirrored = join(out, relative(top, folder))
    return { ...program, out: mirrored, classFolder: mirrored }
  })
  refuseSharedNames(jobs)
  return flags['emit-vm'] && flags.prefer !== 'vm' ? jobs.map(withoutEmittedClasses) : jobs
}

/** A folder with no sources of its own stands for the programs below it. */
function programPaths(root: string, out: string): string[] {
  const found = findPrograms(root, isCodeFile)
  if (found[0] === root && (found.length === 1 || readdirSync(root).some(isSourceFile)))
    return [root]
  // What an earlier build of the tree wrote is not part of it.
  const outputs = [out, resolve(DEFAULT_OUTPUT)].filter((folder) => !isWithin(folder, root))
  const below = found.filter((folder) => !outputs.some((output) => isWithin(output, folder)))
  if (below.length > 0) return below
  throw new Refusal(`There is no .vm, .jack, .nut, .asm or .hack file in ${showPath(root)}`)
}

function readPrograms(path: string, { os }: Flags): Found[] {
  const read = attempt(() => readSources(path, { os }))
  if (read instanceof CompileError) return [{ path, sources: unreadSources(path), failure: read }]
  return programsIn(read).map((sources) => ({
    path: sources === read ? path : join(path, Object.keys(sources.files)[0]),
    sources,
  }))
}

function commonFolder(paths: string[]): string {
  let folder = paths[0]
  while (!paths.every((path) => isWithin(folder, path))) {
    if (dirname(folder) === folder) throw new UsageError('Build the trees of each drive apart.')
    folder = dirname(folder)
  }
  return folder
}

function refuseSharedNames(jobs: Job[]): void {
  const taken = new Map<string, Job>()
  for (const job of jobs) {
    const { name, folder } = job.sources
    // Many disks take names that differ only in letter case for the same. One that holds both does not.
    const key = join(job.out, name.toLowerCase())
    const other = taken.get(key)
    if (other && (other.sources.folder !== folder || other.sources.name === name)) {
      const places = `${showPath(other.path)} and ${showPath(job.path)}`
      throw new UsageError(
        `Two programs are named ${quote(name)}, in ${places}. Build each with its own -o.`,
      )
    }
    taken.set(key, job)
  }
}

/** A class that `--emit-vm` once wrote among the sources is an output still, and no source. */
function withoutEmittedClasses(job: Job): Job {
  const { name, folder, files } = job.sources
  const isVm = (file: string): boolean => extensionOf(file) === '.vm'
  const hasClasses = Object.keys(files).some((file) => isSourceFile(file) && !isVm(file))
  if (!hasClasses || !isSameFile(job.classFolder, folder)) return job
  const own = Object.entries(files).filter(
    ([file]) => !(isVm(file) && isOutputOf(name, join(folder, file))),
  )
  return { ...job, sources: { ...job.sources, files: Object.fromEntries(own) } }
}
