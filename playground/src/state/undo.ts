import { batch, computed, signal } from '@preact/signals'
import { programId } from '../catalog/catalog.ts'
import type { Content, Kept } from '../keeping/records.ts'
import { keep, records } from './kept.ts'
import { chooseFile, chosenFile } from './selection.ts'

interface Undoable {
  text: string
  /** What was open at the time. */
  id: string | undefined
  file: string | undefined
  added: Kept[]
  removed: Kept[]
}

/** Latest last. Each waits behind those after it, so a second deletion does not seal the first. */
const history = signal<Undoable[]>([])

/** Ctrl+Z in the editor can bring a discarded text back too. */
function isBack(removed: Kept): boolean {
  if (removed.kind !== 'draft') return false
  const { program, file, text } = removed
  return records.value.some(
    (now) =>
      now.kind === 'draft' && now.program === program && now.file === file && now.text === text,
  )
}

export const lastUndoable = computed(() =>
  history.value.findLast(({ added, removed }) => added.length > 0 || !removed.every(isBack)),
)

/** The programs that Undo could bring back. Their names are not given to others. */
export const idsAwaitingUndo = (): string[] =>
  history.peek().flatMap(({ removed }) => removed.map(({ program }) => program))

export function changeUndoably(text: string, added: Content[], removed: Kept[]): void {
  const place = { id: programId.peek(), file: chosenFile.peek() }
  batch(() => {
    history.value = [...history.peek(), { text, ...place, added: keep(added, removed), removed }]
  })
}

export function undo(): void {
  const last = lastUndoable.peek()
  if (!last) return
  batch(() => {
    history.value = history.peek().filter((entry) => entry !== last)
    keep(
      last.removed.toSorted((a, b) => a.savedAt - b.savedAt),
      last.added,
    )
    programId.value = last.id
    chooseFile(last.file)
  })
}

export function forgetUndo(): void {
  history.value = []
}
