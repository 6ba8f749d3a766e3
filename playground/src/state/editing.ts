// What the user does to the open program's files. None of it is written to disk.
import { decodeText } from '@nandpack/builder/portable'
import { isProgramFile } from '@nandpack/compiler'
import { checksum, counted, quote, sourceFile } from '@nandpack/core'
import { batch, effect, untracked } from '@preact/signals'
import { programId } from '../catalog/catalog.ts'
import { baseText, bytesOf, type ProgramFile } from '../keeping/program-files.ts'
import type { Draft, Kept } from '../keeping/records.ts'
import { Refusal } from '../refusal.ts'
import { keep } from './kept.ts'
import { openName } from './open-file.ts'
import { focusEditor } from './selection.ts'
import { changeUndoably } from './undo.ts'
import { type OpenedFile, readFiles } from './user-files.ts'
import { draftInUse, files, folder, preferDraft, programFiles } from './workspace.ts'

const fileNamed = (file: string): ProgramFile =>
  programFiles.value.get(file) ?? { home: { program: programId.value ?? '', file }, drafts: [] }

export function checksumOfBase(file: ProgramFile): string | null {
  const text = baseText(file)
  return text === null ? null : checksum(text)
}

/** The draft in use, and any that another tab has made of the same text. */
export function draftsInUse(file: ProgramFile): Kept<Draft>[] {
  const { text } = draftInUse(file) ?? {}
  return file.drafts.filter((draft) => draft.text === text)
}

function nextDraft(file: ProgramFile, change: Partial<Draft> & Pick<Draft, 'text'>): Draft {
  const { base = checksumOfBase(file), bytes } = draftInUse(file) ?? {}
  return { kind: 'draft', ...file.home, base, ...(bytes && { bytes }), ...change }
}

function saveDraft(file: ProgramFile, change: Partial<Draft> & Pick<Draft, 'text'>): void {
  const replaced = draftsInUse(file)
  const isAsBase = replaced.length === file.drafts.length && change.text === baseText(file)
  batch(() => {
    const [saved] = keep(isAsBase ? [] : [nextDraft(file, change)], replaced)
    if (saved?.kind === 'draft') preferDraft(saved)
  })
}

export const editFile = (name: string, text: string): void => saveDraft(fileNamed(name), { text })

/** After a change on disk. */
export function keepMine(file: ProgramFile): void {
  saveDraft(file, { text: draftInUse(file)?.text ?? null, base: checksumOfBase(file) })
}

/** Throws `Refusal`. */
function checkNewName(name: string, renamed?: string): void {
  if (!isProgramFile(name) || /[/\\]/.test(name)) {
    throw new Refusal(
      'Give a name such as Ball.jack, ending in .jack, .vm, .nut, .asm, .hdl, .tst or .cmp.',
    )
  }
  // Most disks could not hold both.
  const taken = [...files.value.keys()].find(
    (other) => other !== renamed && other.toLowerCase() === name.toLowerCase(),
  )
  if (taken) throw new Refusal(`There is a file ${quote(taken)} already.`)
}

/** Throws `Refusal`. */
export function addFile(name: string, text = ''): void {
  checkNewName(name)
  batch(() => {
    editFile(name, text)
    focusEditor(name)
  })
}

/** A file of the same name gives way, until Undo. Throws `Refusal`. */
export async function addFilesFromDisk(picked: OpenedFile[]): Promise<void> {
  const read = [...(await readFiles(picked))].filter(([name]) => !name.includes('/'))
  if (read.length === 0) throw new Refusal('There is no source, script or .cmp file in that.')
  const added = read.map(([name, bytes]) =>
    nextDraft(fileNamed(name), { text: sourceFile(name, decodeText(bytes)).text, bytes }),
  )
  const replaced = read.map(([name]) => name).filter((name) => files.value.has(name))
  const inPlaceOf = replaced.length > 0 ? `, in place of ${replaced.join(', ')}` : ''
  batch(() => {
    const removed = read.flatMap(([name]) => draftsInUse(fileNamed(name)))
    changeUndoably(`Added ${counted(read.length, 'file')}${inPlaceOf}.`, added, removed)
    focusEditor(read[0][0])
  })
}

/** What lies under the drafts cannot go, so a draft with no text hides it. */
const deletionOf = (file: ProgramFile): Draft[] =>
  file.base ? [nextDraft(file, { text: null, bytes: undefined })] : []

export function deleteFile(name: string): void {
  const file = fileNamed(name)
  changeUndoably(`${name} is deleted.`, deletionOf(file), file.drafts)
}

/** Throws `Refusal`. */
export function renameFile(from: string, to: string): void {
  if (to === from) return
  checkNewName(to, from)
  const [file, target] = [fileNamed(from), fileNamed(to)]
  const bytes = bytesOf(file, draftInUse(file))
  const texts = file.drafts.length > 0 ? file.drafts.map(({ text }) => text) : [baseText(file)]
  const moved = texts.toReversed().map((text) => nextDraft(target, { text, bytes }))
  batch(() => {
    keep([...deletionOf(file), ...moved], [...file.drafts, ...draftsInUse(target)])
    focusEditor(to)
    dropSavedDrafts()
  })
}

/** Changes several files as one step, which Undo takes back. One of them may get a new name. */
export function editFiles(
  summary: string,
  texts: Map<string, string>,
  move?: { from: string; to: string },
): void {
  const added = [...texts].flatMap(([name, text]) => {
    const file = fileNamed(name)
    if (name !== move?.from) return [nextDraft(file, { text })]
    const bytes = bytesOf(file, draftInUse(file))
    return [...deletionOf(file), nextDraft(fileNamed(move.to), { text, bytes })]
  })
  const names = move ? [...texts.keys(), move.to] : [...texts.keys()]
  const wasOpen = move !== undefined && openName.peek() === move.from
  batch(() => {
    changeUndoably(
      summary,
      added,
      names.flatMap((name) => draftsInUse(fileNamed(name))),
    )
    if (wasOpen) focusEditor(move.to)
  })
}

/** A draft that has come to equal what lies under it has done its job. */
export function dropSavedDrafts(): void {
  const isSaved = (file: ProgramFile): boolean =>
    file.drafts.every(({ text }) => text === baseText(file))
  keep(
    [],
    [...programFiles.value.values()].filter(isSaved).flatMap(({ drafts }) => drafts),
  )
}

/** Not on another tab's edit: what this tab knows of the disk may be out of date. */
export function followSaves(): void {
  effect(() => {
    if (folder.value && !folder.value.diagnostics) untracked(dropSavedDrafts)
  })
}
