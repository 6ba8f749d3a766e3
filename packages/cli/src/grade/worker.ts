/** A process that grades one submission after another. */
import { resolve } from 'node:path'
import { type Assignment, type OpenTool, type Result, resultsOn } from '@nandpack/check/grade'
import { printable } from '@nandpack/core'
import { causeOf, isSystemError, Refusal } from '../errors.ts'
import { Runner } from '../tool/runner.ts'
import { readSubmission } from './read-submission.ts'

/** Set in a worker's environment. */
export const WORKER_VARIABLE = 'NANDPACK_GRADE_WORKER'

export interface Job {
  /** Only in a worker's first job. */
  assignment?: Assignment
  folder: string
  seconds: number
  /** How many runs of a tool it may have going at once. */
  parallel: number
}

/** Results are sent as they come, so those before a crash count. The last reply `isDone`. */
export interface Reply {
  results: Result[]
  isDone?: boolean
  /** Why the rest of the tests were not run. */
  failure?: string
}

export function serveJobs(): void {
  delete process.env[WORKER_VARIABLE]
  let assignment: Assignment
  // The callback swallows the error of a channel that has just closed.
  const reply = (message: Reply): unknown => process.send?.(message, undefined, {}, () => {})
  process.on('disconnect', () => process.exit())
  process.on('message', async ({ folder, seconds, parallel, ...job }: Job) => {
    assignment = job.assignment ?? assignment
    const openTool: OpenTool = (kind, command, inner) =>
      new Runner({
        kind,
        command,
        folder: resolve(folder, inner),
        boundary: resolve(folder),
        seconds,
        parallel,
      })
    try {
      for await (const results of resultsOn(readSubmission(folder), assignment, openTool)) {
        reply({ results })
      }
      reply({ results: [], isDone: true })
    } catch (error) {
      reply({ results: [], isDone: true, failure: describe(error) })
    }
  })
}

function describe(error: unknown): string {
  if (error instanceof Refusal) return error.message
  if (isSystemError(error)) return `The submission cannot be read: ${causeOf(error)}`
  return `A fault in nandpack itself: ${printable(String(error))}`
}
