// Breakpoints and watchpoints outlast a switch of program and a reload.
import { effect, untracked } from '@preact/signals'
import type { SavedPoints } from '../keeping/records.ts'
import { loaded } from './build.ts'
import { setChoice } from './choices.ts'
import { view } from './machine.ts'
import { linesOf } from './moved-lines.ts'

export function followPoints(): void {
  let last: { id: string; json: string } | undefined
  effect(() => {
    const request = loaded.value?.request
    if (!request) last = undefined
    if (!request || view.value?.id !== request.id) return
    const { id, files } = request
    const [breakpoints, watchpoints] = [view.value.breakpoints, view.value.watchpoints]
    const json = JSON.stringify([...breakpoints, ...watchpoints].map(({ target }) => target))
    const hasChanged = last?.id === id && last.json !== json
    last = { id, json }
    if (!hasChanged) return
    const points: SavedPoints = {
      breakpoints: breakpoints.map(({ target }) => ({
        target,
        lineText: 'file' in target ? linesOf(files[target.file] ?? '')[target.line - 1] : undefined,
      })),
      watchpoints: watchpoints.map(({ target }) => target),
    }
    untracked(() => setChoice(id, 'points', points))
  })
}
