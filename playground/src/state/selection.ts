// Lines here are those of the text in the editor. moved-lines.ts relates them to the machine's.
import type { SourceLine } from '@nandpack/harness'
import { batch, computed, signal } from '@preact/signals'
import { programId } from '../catalog/catalog.ts'

export type ResultsTab = 'Scripts' | 'Problems' | 'Profile' | 'ROM' | 'Check'

const chosenFiles = signal<Record<string, string | undefined>>({})

/** The file that was last asked for in the open program, which may no longer have it. */
export const chosenFile = computed(() => chosenFiles.value[programId.value ?? ''])
/** The line that the editor should bring into view. For a link, a narrow page scrolls there too. */
export const revealed = signal<(SourceLine & { byLink?: boolean }) | undefined>(undefined)
/** The line whose code is marked in both panes, and the pane in which the user chose it. */
export const linked = signal<(SourceLine & { from: 'source' | 'assembly' }) | undefined>(undefined)
export const hovered = signal<SourceLine | undefined>(undefined)
export const resultsTab = signal<ResultsTab | undefined>(undefined)
/** The file that the editor should take the focus for, once it shows it. */
export const fileToFocus = signal<string | undefined>(undefined)
/** What the user is typing a name for. */
export const naming = signal<'new file' | 'file' | 'program' | undefined>(undefined)

export function chooseFile(file: string | undefined): void {
  chosenFiles.value = { ...chosenFiles.peek(), [programId.peek() ?? '']: file }
}

export function focusEditor(file: string): void {
  batch(() => {
    chooseFile(file)
    fileToFocus.value = file
  })
}

export function reveal({ file, line }: SourceLine, byLink = false): void {
  batch(() => {
    chooseFile(file)
    revealed.value = { file, line, byLink }
  })
}

/** Shows a line in the editor, and marks it with its code. */
export function goTo({ file, line }: SourceLine, from: 'source' | 'assembly' = 'source'): void {
  batch(() => {
    reveal({ file, line }, from === 'source')
    linked.value = { file, line, from }
  })
}
