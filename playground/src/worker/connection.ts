import { type Remote, wrap } from 'comlink'
import { Refusal } from '../refusal.ts'
import type { Analyst } from './analyst.ts'
import type { LanguageHost } from './language-host.ts'
import type { MachineHost } from './machine-host.ts'

export interface Services {
  machine: Remote<MachineHost>
  analyst: Remote<Analyst>
  language: Remote<LanguageHost>
}

export interface Connection {
  remote: Services
  /** Rejects with a `Refusal` if the worker cannot start. Its calls would wait for ever. */
  failure: Promise<never>
  close(): void
}

const UNLOADED =
  'A part of the playground could not be loaded. Check that its server is running, and try again.'

/** Every worker runs the same script, so that the compiler is fetched once. */
export function connect(): Connection {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = ({ message }) => reject(message ? new Error(message) : new Refusal(UNLOADED))
  })
  return { remote: wrap(worker) as unknown as Services, failure, close: () => worker.terminate() }
}

/** Gives one job a worker to itself. Throws `Refusal`. */
export async function withWorker<Result>(
  job: (remote: Services) => Promise<Result>,
): Promise<Result> {
  const { remote, failure, close } = connect()
  return Promise.race([job(remote), failure]).finally(close)
}
