// The editor's questions go to a worker of their own, so that no build or run waits for one.
import { computed, effect, signal } from '@preact/signals'
import { Refusal } from '../refusal.ts'
import type { BuildRequest } from '../worker/build.ts'
import { type Connection, connect } from '../worker/connection.ts'
import type { Advice, PageService } from '../worker/language.ts'
import type { Question } from '../worker/language-host.ts'
import { answered, buildRequest } from './build.ts'
import { isReadOnly, openName, openText } from './open-file.ts'

/** Advice is asked for this long after a build, so that the two do not compete for a core. */
const QUIET_MS = 100

let connection: Connection | undefined
let sent: BuildRequest | undefined

/** About the open program, as it stands in the editor. It has no answer if the worker is lost. */
export async function ask<Name extends Question>(
  question: Name,
  ...given: Parameters<PageService[Name]>
): Promise<ReturnType<PageService[Name]> | undefined> {
  connection ??= connect()
  const { remote, failure, close } = connection
  const request = buildRequest.peek()
  const answers: Promise<unknown>[] = []
  if (request && request !== sent) {
    const { name, files, elsewhere, options, osFiles } = request
    // New options make the service forget all that it has read.
    const isAlike = name === sent?.name && options === sent.options && osFiles === sent.osFiles
    const changed = isAlike ? undefined : { ...options, name, osFiles }
    answers.push(remote.language.answer('open', [{ ...files, ...elsewhere }, changed]))
    sent = request
  }
  answers.push(remote.language.answer(question, given))
  const all = await Promise.race([Promise.all(answers), failure]).catch((error) => {
    // The next question tries again, with a new worker.
    if (connection?.remote === remote) [connection, sent] = [undefined, undefined]
    close()
    if (!(error instanceof Refusal)) throw error
  })
  return all?.at(-1) as ReturnType<PageService[Name]> | undefined
}

/** For an answer that changes files, which is of no use if they have changed meanwhile. */
export async function askWhileUnchanged<Name extends Question>(
  question: Name,
  ...given: Parameters<PageService[Name]>
): Promise<ReturnType<PageService[Name]> | undefined> {
  const request = buildRequest.peek()
  const answer = await ask(question, ...given)
  return request === buildRequest.peek() ? answer : undefined
}

/** On one text of the open file. */
export const advice = signal<(Advice & { file: string; text: string }) | undefined>(undefined)

const isBuilt = computed(
  () => answered.value !== undefined && answered.value === buildRequest.value,
)

export const followAdvice = (): (() => void) =>
  effect(() => {
    const [file, text] = [openName.value, openText.value]
    answered.value
    if (file === undefined || !isBuilt.value) return
    const isOwn = !isReadOnly.value
    const timer = setTimeout(async () => {
      const answer = await askWhileUnchanged('advice', file)
      if (answer) advice.value = { ...answer, ...(!isOwn && { findings: [] }), file, text }
    }, QUIET_MS)
    return () => clearTimeout(timer)
  })
