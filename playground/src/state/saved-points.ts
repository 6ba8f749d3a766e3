// Breakpoints and watchpoints outlast a switch of program and a reload.
import type { SourceLine } from '@nandpack/harness'
import { effect, untracked } from '@preact/signals'
import type { SavedPoints } from '../keeping/records.ts'
import { loaded } from './build.ts'
import { setChoice } from './choices.ts'
import { view } from './machine.ts'
import { linesOf } from './moved-lines.ts'
import { steady } from './steady.ts'

/** Undefined until the machine has the open program. */
const targets = steady(
  () => {
    const now = view.value
    if (!now || now.id !== loaded.value?.request.id) return undefined
    return {
      breakpoints: now.breakpoints.map(({ target }) => target),
      watchpoints: now.watchpoints.map(({ target }) => target),
    }
  },
  (all) => [JSON.stringify(all), loaded.peek()],
)

export function followPoints(): void {
  let last: string | undefined
  effect(() => {
    const [all, request] = [targets.value, loaded.peek()?.request]
    const textAt = ({ file, line }: SourceLine): string =>
      linesOf(request?.files[file] ?? '')[line - 1]
    const points: SavedPoints | undefined = all && {
      ...all,
      breakpoints: all.breakpoints.map((target) => ({
        target,
        ...('file' in target && { lineText: textAt(target) }),
      })),
    }
    const json = JSON.stringify(points)
    // The first that the machine reports are those that it was given.
    if (request && points && last && json !== last)
      untracked(() => setChoice(request.id, 'points', points))
    last = json
  })
}
