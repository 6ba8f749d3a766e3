import { type ChildProcess, fork } from 'node:child_process'
import { availableParallelism } from 'node:os'
import type { Assignment, Result } from '@nandpack/check/grade'
import { type Job, type Reply, WORKER_VARIABLE } from './worker.ts'

export interface Outcome {
  results: Result[]
  failure?: string
}

/**
 * Grades the folders on all cores. The workers are processes, and not threads, so that one that runs
 * out of memory or is killed takes a single submission with it.
 */
export async function gradeFolders(
  folders: string[],
  assignment: Assignment,
  seconds: number,
  onOutcome: (index: number, outcome: Outcome) => void,
): Promise<void> {
  const cores = availableParallelism()
  const count = Math.min(cores, folders.length)
  const parallel = Math.floor(cores / count)
  const waiting = folders.entries()
  const work = async (): Promise<void> => {
    let worker: ChildProcess | undefined
    for (const [index, folder] of waiting) {
      const isNew = !worker?.connected
      if (!worker?.connected) worker = startWorker()
      const job = { folder, seconds, parallel, ...(isNew && { assignment }) }
      onOutcome(index, await outcomeOf(worker, job))
    }
    if (worker?.connected) worker.disconnect()
  }
  await Promise.all(Array.from({ length: count }, work))
}

/** The same command again, which finds the variable and waits for jobs. */
const startWorker = (): ChildProcess =>
  fork(process.argv[1], process.argv.slice(2), {
    env: { ...process.env, [WORKER_VARIABLE]: '1' },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  })

function outcomeOf(worker: ChildProcess, job: Job): Promise<Outcome> {
  const results: Result[] = []
  return new Promise((resolve) => {
    const finish = (failure?: string): void => {
      worker.off('message', onReply).off('close', onEnd).off('error', onEnd)
      resolve({ results, failure })
    }
    const onReply = (reply: Reply): void => {
      results.push(...reply.results)
      if (reply.isDone) finish(reply.failure)
    }
    const onEnd = (status: unknown, signal?: string): void =>
      finish(`The process that was grading this submission ended (${signal ?? status})`)
    worker.on('message', onReply).on('close', onEnd).on('error', onEnd)
    // If it cannot be sent, the worker has ended, and `close` says so.
    worker.send(job, () => {})
  })
}
