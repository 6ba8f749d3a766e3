import type { Builder } from '@nandpack/builder'
import { CompileError, type Diagnostic, quote } from '@nandpack/core'
import { type Job, planJobs } from '../build/jobs.ts'
import { updateOutputs } from '../build/outputs.ts'
import { hasPassed, type Result, report } from '../build/report.ts'
import { skipOptimizingIfShort } from '../build/short-job.ts'
import { attempt } from '../diagnostics.ts'
import { UsageError } from '../errors.ts'
import type { Flags, Invocation } from '../invocation.ts'
import { createBuilder, requirePrograms } from '../programs.ts'
import { stopwatch } from '../stopwatch.ts'

export default function build(invocation: Invocation): boolean {
  requirePrograms(invocation.paths)
  checkLetters(invocation.flags)
  const jobs = planJobs(invocation)
  const builder = createBuilder(invocation.flags)
  skipOptimizingIfShort(jobs.map(({ sources }) => sources))
  const passes = jobs.map((job) => {
    const result = buildOne(job, builder, invocation)
    report(result, invocation.flags)
    return hasPassed(result)
  })
  return passes.every(Boolean)
}

function checkLetters({ html, letters }: Flags): void {
  if (letters === undefined) return
  if (!html) throw new UsageError('--letters is for the page that --html writes')
  if (letters !== 'upper' && letters !== 'typed')
    throw new UsageError(`--letters must be one of upper, typed, not ${quote(letters)}`)
}

function buildOne(job: Job, builder: Builder, { flags, options }: Invocation): Result {
  const elapsed = stopwatch()
  const built = job.failure ?? attempt(() => builder.compile(job.sources, options))
  const build = built instanceof CompileError ? undefined : built
  const found = built instanceof CompileError ? built.diagnostics : built.program.warnings
  const { written, errors } = updateOutputs(job, build?.program, flags)
  // The page plays a program of any size, so its author has what they asked for.
  const judged = (error: Diagnostic): Diagnostic =>
    flags.html && error.code === 'rom-overflow' ? { ...error, severity: 'warning' } : error
  return { job, build, diagnostics: [...found, ...errors.map(judged)], written, ms: elapsed() }
}
