import { signal } from '@preact/signals'
import { Refusal } from '../refusal.ts'

export interface Notice {
  text: string
  tone?: 'info' | 'warning'
  actions?: { label: string; perform(): void }[]
}

/** What became of the last thing that the user asked for. It goes when the program changes. */
export const notice = signal<Notice | undefined>(undefined)

export function notify(next: Notice | undefined): void {
  notice.value = next
}

/** Does something for the user, and tells them if it is refused. */
export async function attempt(action: () => Promise<void> | void): Promise<void> {
  notify(undefined)
  try {
    await action()
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    notify({ text: error.message })
  }
}

/** A fault of our own, in the page or a worker, must not look as if nothing had happened. */
export function followFailures(): void {
  addEventListener('unhandledrejection', ({ reason }) => {
    const fault = `Something went wrong in the playground itself, not in your program. ${reason}`
    notify({ text: reason instanceof Refusal ? reason.message : fault })
  })
}
