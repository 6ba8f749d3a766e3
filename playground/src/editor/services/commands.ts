import { isolateHistory } from '@codemirror/commands'
import { ChangeSet, Text } from '@codemirror/state'
import { type EditorView, showDialog } from '@codemirror/view'
import { counted, extensionOf, quote, sourceFile } from '@nandpack/core'
import type { Fix, Place, Refused } from '@nandpack/language'
import { Refusal } from '../../refusal.ts'
import { editFiles } from '../../state/editing.ts'
import { ask, askWhileUnchanged } from '../../state/language.ts'
import { lookedUp, openName } from '../../state/open-file.ts'
import { goTo } from '../../state/selection.ts'
import { files } from '../../state/workspace.ts'
import { showChoices } from './choices.tsx'
import { changesOf, cursorOf, rangeOfSpan, spanOf } from './positions.ts'

/** Each throws `Refusal`. */
export type Command = (view: EditorView, file: string) => Promise<void>

const MAX_LISTED = 500

function granted<Result extends object>(result: Result | Refused): Result {
  if ('refusal' in result) throw new Refusal(result.refusal)
  return result
}

async function visit(place: Place): Promise<void> {
  const { file } = place
  // The machine has only those classes of the OS that the last good build linked.
  const text = files.peek().has(file) ? undefined : await ask('textOf', file)
  if (text !== undefined) lookedUp.value = { file, text }
  goTo(place)
}

async function list(view: EditorView, noun: string, all: Place[]): Promise<void> {
  const places = all.slice(0, MAX_LISTED)
  const lines = await ask('linesAt', places)
  const choices = places.map((place, index) => ({
    label: `${place.file}:${place.line}`,
    detail: lines?.[index].trim(),
    perform: () => void visit(place),
  }))
  const cut = all.length > places.length ? `, of which the first ${places.length}` : ''
  showChoices(view, counted(all.length, noun) + cut, choices)
}

export const goToDefinition: Command = async (view, file) => {
  const places = await ask('definitions', file, cursorOf(view.state))
  if (!places?.length) throw new Refusal('No definition was found for what is at the cursor.')
  await (places.length === 1 ? visit(places[0]) : list(view, 'file', places))
}

export const findReferences: Command = async (view, file) => {
  const places = await ask('references', file, cursorOf(view.state))
  if (!places?.length) throw new Refusal('Put the cursor on a name first.')
  await list(view, 'reference', places)
}

export const rename: Command = async (view, file) => {
  const { doc } = view.state
  const at = cursorOf(view.state)
  const range = await askWhileUnchanged('prepareRename', file, at)
  if (!range) return
  const { from, to } = spanOf(doc, granted(range))
  const old = doc.sliceString(from, to)
  const input = { name: 'name', value: old, autocomplete: 'off', autocapitalize: 'off' }
  const dialog = showDialog(view, { label: 'New name', input, submitLabel: 'Rename', focus: true })
  const form = await dialog.result
  const name = form?.querySelector('input')?.value.trim()
  view.dispatch({ effects: dialog.close })
  if (!name || name === old) return
  if (view.state.doc !== doc) throw new Refusal('The file has changed meanwhile. Try again.')
  const renaming = await askWhileUnchanged('rename', file, at, name)
  if (!renaming) return
  const { edits, move } = granted(renaming)
  const texts = [...new Set(edits.map((edit) => edit.file))].map((changed): [string, string] => {
    const before = Text.of(sourceFile(changed, files.peek().get(changed) ?? '').text.split('\n'))
    const changes = changesOf(
      before,
      edits.filter((edit) => edit.file === changed),
    )
    return [changed, ChangeSet.of(changes, before.length).apply(before).toString()]
  })
  const where = `${counted(edits.length, 'place')} of ${counted(texts.length, 'file')}`
  editFiles(`${quote(old)} is now ${quote(name)}, in ${where}.`, new Map(texts), move)
}

function apply(view: EditorView, { edits }: Fix): void {
  const changes = changesOf(view.state.doc, edits)
  view.dispatch({ changes, annotations: isolateHistory.of('full'), scrollIntoView: true })
  view.focus()
}

/** The fix is worked out again, since the text may have moved since it was offered. */
export async function applyFix(
  view: EditorView,
  file: string,
  title: string,
  from: number,
  to: number,
): Promise<void> {
  const fixes = await askWhileUnchanged('fixes', file, rangeOfSpan(view.state.doc, from, to))
  const fix = fixes?.find((one) => one.title === title)
  if (fix && openName.peek() === file) apply(view, fix)
}

export const offerFixes: Command = async (view, file) => {
  const { doc, selection } = view.state
  const { from, to } = doc.lineAt(selection.main.head)
  const fixes = await askWhileUnchanged('fixes', file, rangeOfSpan(doc, from, to))
  if (!fixes || view.state.doc !== doc) return
  if (fixes.length === 0) throw new Refusal('There is no quick fix for this line.')
  const choices = fixes.map((fix) => ({ label: fix.title, perform: () => apply(view, fix) }))
  showChoices(view, 'Quick fixes', choices)
}

export const format: Command = async (view, file) => {
  if (extensionOf(file) !== '.jack') throw new Refusal('Only Jack files are formatted.')
  const { doc, selection } = view.state
  const insert = await ask('format', file)
  if (view.state.doc !== doc) return
  if (insert === undefined) throw new Refusal('Mend the syntax first: the file is left as it is.')
  view.focus()
  if (insert === doc.toString()) return
  // Only blanks differ, so the cursor goes back after as many other characters.
  let before = doc.sliceString(0, selection.main.head).replace(/\s/g, '').length
  let anchor = 0
  while (before > 0 && anchor < insert.length) if (/\S/.test(insert[anchor++])) before--
  view.dispatch({
    changes: { from: 0, to: doc.length, insert },
    selection: { anchor },
    annotations: isolateHistory.of('full'),
    scrollIntoView: true,
  })
}
