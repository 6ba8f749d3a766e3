import { resolve } from 'node:path'
import { isFolder, readFolder } from '@nandpack/builder'
import { JUDGES, type JudgeRequest, strictly, type Verdict, type WorkKind } from '@nandpack/check'
import { isSourceFile } from '@nandpack/compiler'
import { quote } from '@nandpack/core'
import { withinFolder } from '../diagnostics.ts'
import { UsageError } from '../errors.ts'
import type { Flags, Invocation } from '../invocation.ts'
import { Runner, secondsOf } from '../tool/runner.ts'
import { programsFor } from './programs.ts'
import { Report } from './report.ts'

/** Judges a user's tool or OS, once or at each save. Resolves to whether nothing was found. */
export async function checkWork(kind: WorkKind, invocation: Invocation): Promise<boolean> {
  const { paths, flags } = invocation
  if (kind === 'os' && !isFolder(flags.os as string)) {
    throw new UsageError(
      `--os needs the folder of your OS classes, not ${quote(flags.os as string)}`,
    )
  }
  const seconds = secondsOf(flags.timeout)
  const programs = programsFor(kind, paths)
  let first: string | undefined

  const checkOnce = async (signal?: AbortSignal): Promise<boolean> => {
    const current = signal ? programsFor(kind, paths) : programs
    const report = new Report(current, flags.json)
    for await (const verdict of judge(kind, flags, seconds, { programs: current, first }, signal)) {
      signal?.throwIfAborted()
      report.add(verdict)
      first = report.failures[0]?.program ?? first
    }
    report.finish()
    first = report.failures[0]?.program
    return first === undefined
  }

  if (!flags.watch) return checkOnce()
  const { watchWork } = await import('./watch-work.ts')
  watchWork(kind, invocation, checkOnce)
  return true
}

async function* judge(
  kind: WorkKind,
  flags: Flags,
  seconds: number,
  request: JudgeRequest,
  signal: AbortSignal | undefined,
): AsyncGenerator<Verdict> {
  if (request.programs?.length === 0) request.programs = undefined
  if (kind === 'os') {
    const folder = resolve(flags.os as string)
    const files = withinFolder(folder, () => readFolder(folder, isSourceFile, () => {}))
    yield* (await JUDGES.os())(files, { ...request, strict: flags.strict })
    return
  }
  const runner = new Runner({
    kind,
    command: flags[kind] as string,
    folder: process.cwd(),
    seconds,
  })
  signal?.addEventListener('abort', () => runner.close())
  try {
    yield* (await JUDGES[kind]())(flags.strict ? strictly(runner) : runner, request)
  } finally {
    runner.close()
  }
}
