// When the editor goes to where the machine is.
import { isOsFile } from '@nandpack/core'
import type { SourceLine } from '@nandpack/harness'
import { computed, effect, untracked } from '@preact/signals'
import { programId } from '../catalog/catalog.ts'
import type { MachineView } from '../worker/machine-view.ts'
import { isSlow, pace, view } from './machine.ts'
import { inEditor } from './moved-lines.ts'
import { openName } from './open-file.ts'
import { linked, reveal } from './selection.ts'

/** A stop this soon after a keystroke comes of the edit, and the user is likely to type on. */
const TYPING_MS = 1500

let typedAt = -Infinity

export function noteTyping(isTyping: boolean): void {
  typedAt = isTyping ? performance.now() : -Infinity
}

/** A slow clock leads the editor until the user looks elsewhere, and again after Run or a new rate. */
let isLookingElsewhere = false

export function lookElsewhere(): void {
  isLookingElsewhere = true
}

/** The innermost line of the user's own, since the OS is seldom what they want to see. */
const ownLine = ({ location, frames }: MachineView): SourceLine | undefined =>
  [location, ...frames].find(({ source }) => source && !isOsFile(source.file))?.source

/** The line that runs next, and the user's own line that has called it. */
export const nextLines = computed((): SourceLine[] => {
  const now = view.value
  if (!now || now.status === 'halted' || (now.status === 'running' && !isSlow.value)) return []
  return [now.location.source, ownLine(now)].flatMap((at) => at ?? [])
})

/** Where the editor should go, now that the machine has come from `last` to `now`. */
function placeToShow(now: MachineView, last: MachineView | undefined): SourceLine | undefined {
  const { status, location, commands } = now
  const isCommanded = last !== undefined && commands !== last.commands
  if (status === 'halted') return undefined
  if (status === 'running') {
    if (isCommanded) isLookingElsewhere = false
    if (isLookingElsewhere) return undefined
    // A user who has gone to another file stays there.
    const isWatched = isCommanded || (last && ownLine(last)?.file === openName.value)
    return isSlow.value && isWatched && now.cycles !== last?.cycles ? ownLine(now) : undefined
  }
  const hasArrived = isCommanded || status !== last?.status || now.cycles !== last.cycles
  if (!hasArrived) return undefined
  if (status === 'fault') return location.source
  const isExact = status === 'breakpoint' ? now.message === undefined : now.hasStepped
  return isExact ? location.source : ownLine(now)
}

export function followStops(): void {
  effect(() => {
    if (linked.value) lookElsewhere()
  })
  effect(() => {
    pace.value
    programId.value
    isLookingElsewhere = false
  })

  let last: MachineView | undefined
  effect(() => {
    const now = view.value
    untracked(() => {
      if (!now || now.id !== programId.value) return
      if (last?.id !== now.id) last = undefined
      if (last && now.commands !== last.commands) noteTyping(false)
      const at = placeToShow(now, last)
      last = now
      if (at && performance.now() - typedAt > TYPING_MS) reveal(inEditor(at))
    })
  })
}
