import { byCodePoint, checksum, type Options, sourceFile } from '@nandpack/core'
import { batch, computed, effect, untracked } from '@preact/signals'
import { delivered, type Folder, idsOnDisk, programId } from '../catalog/catalog.ts'
import type { Draft } from '../keeping/draft.ts'
import { addDrafts, drafts, removeDrafts, saveDraft } from './drafts.ts'
import { notify } from './notices.ts'
import { changeSettings, setting } from './settings.ts'

const NOT_ON_DISK: Folder = { files: {}, options: {} }

/** Undefined while the open program is on its way. */
export const folder = computed(() => {
  const id = programId.value
  if (id === undefined || !idsOnDisk.value) return undefined
  if (!idsOnDisk.value.includes(id)) return NOT_ON_DISK
  return delivered.value?.id === id ? delivered.value.folder : undefined
})

/** Programs that were opened, shared or begun here, and edited ones whose folder has gone. */
export const idsInBrowser = computed(() => {
  const ids = new Set(drafts.value.map((draft) => draft.program))
  return [...ids].filter((id) => idsOnDisk.value?.includes(id) === false).sort(byCodePoint)
})

let lastDrafts: Draft[] = []

/** The same array while nothing in it changes, so that edits to other programs rebuild nothing. */
export const openDrafts = computed(() => {
  const next = drafts.value.filter((draft) => draft.program === programId.value)
  const isSame =
    next.length === lastDrafts.length && next.every((draft, at) => draft === lastDrafts[at])
  if (!isSame) lastDrafts = next
  return lastDrafts
})

/** The folder's files with the drafts laid over them. */
export const files = computed(() => {
  const edited = openDrafts.value.toReversed().map(({ file, text }) => [file, text] as const)
  const all = new Map([...Object.entries(folder.value?.files ?? {}), ...edited])
  return new Map([...all].sort(([left], [right]) => byCodePoint(left, right)))
})

const allOverrides = setting('options')
export const overrides = computed(() => allOverrides.value?.[programId.value ?? ''])
export const options = computed<Options>(() => ({ ...folder.value?.options, ...overrides.value }))

export function setOptions(id: string, chosen: Options): void {
  changeSettings({ options: { ...allOverrides.peek(), [id]: chosen } })
}

export function chooseOption(name: keyof Options, value: string | undefined): void {
  const chosen = Object.entries({ ...overrides.value, [name]: value })
  const own: Record<string, unknown> = { ...folder.value?.options }
  const differing = chosen.filter(([key, choice]) => choice !== own[key])
  setOptions(programId.value ?? '', Object.fromEntries(differing))
}

/** The one in use comes first. There are more where two tabs edited the file at once. */
export const draftsOf = (file: string): Draft[] =>
  openDrafts.value.filter((draft) => draft.file === file)

export function textOnDisk(file: string): string | undefined {
  const onDisk = folder.value?.files ?? {}
  return Object.hasOwn(onDisk, file) ? sourceFile(file, onDisk[file]).text : undefined
}

export function checksumOnDisk(file: string): string | null {
  const text = textOnDisk(file)
  return text === undefined ? null : checksum(text)
}

export function editFile(file: string, text: string): void {
  const [draft] = draftsOf(file)
  const base = draft ? draft.base : checksumOnDisk(file)
  batch(() => {
    saveDraft({ program: programId.value ?? '', file, text, base }, draft)
    dropSavedDrafts()
  })
}

export function discardDrafts(discarded: Draft[], text: string): void {
  removeDrafts(discarded)
  const undo = (): void =>
    batch(() => {
      addDrafts(discarded.toReversed())
      notify(undefined)
    })
  notify({ text, tone: 'info', actions: [{ label: 'Undo', perform: undo }] })
}

/** A draft that has come to equal its file on disk has done its job. */
function dropSavedDrafts(): void {
  const saved = openDrafts.value.filter(
    ({ file, text }) => text === textOnDisk(file) && draftsOf(file).length === 1,
  )
  if (saved.length > 0) removeDrafts(saved)
}

/** Not on another tab's edit: what this tab knows of the disk may be out of date. */
export function followSaves(): void {
  effect(() => {
    if (folder.value) untracked(dropSavedDrafts)
  })
}
