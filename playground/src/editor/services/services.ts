import type { Extension } from '@codemirror/state'
import { EditorView, keymap } from '@codemirror/view'
import { attempt } from '../../state/notices.ts'
import { openName } from '../../state/open-file.ts'
import { adviceMarks } from './advice.ts'
import { choicesPanel } from './choices.tsx'
import {
  type Command,
  findReferences,
  format,
  goToDefinition,
  offerFixes,
  rename,
} from './commands.ts'
import { completion } from './completion.ts'
import { hover } from './hover.tsx'
import { signatureHelp } from './signature.tsx'

export const IS_MAC = navigator.platform.startsWith('Mac')

export interface EditorAction {
  label: string
  /** As CodeMirror names it. `Mod` is Ctrl, or Cmd on a Mac. */
  key: string
  command: Command
  changesText?: true
}

export const EDITOR_ACTIONS: EditorAction[] = [
  { label: 'Go to the definition', key: 'F12', command: goToDefinition },
  { label: 'Find the references', key: 'Shift-F12', command: findReferences },
  { label: 'Rename what is at the cursor', key: 'F2', command: rename, changesText: true },
  { label: 'Quick fixes', key: 'Mod-.', command: offerFixes, changesText: true },
  { label: 'Format the file', key: 'Shift-Alt-f', command: format, changesText: true },
]

export function perform({ command, changesText }: EditorAction, view: EditorView): boolean {
  const file = openName.peek()
  if (file === undefined || (changesText && view.state.readOnly)) return false
  void attempt(() => command(view, file))
  return true
}

/** A click with Ctrl or Cmd. */
function followName(event: MouseEvent, view: EditorView): boolean {
  const anchor = view.posAtCoords(event)
  if (!(IS_MAC ? event.metaKey : event.ctrlKey) || event.button !== 0 || anchor === null)
    return false
  view.dispatch({ selection: { anchor } })
  return perform(EDITOR_ACTIONS[0], view)
}

/** What the language package offers any editor. */
export const languageServices = (file: string): Extension => [
  adviceMarks,
  choicesPanel,
  completion(file),
  signatureHelp(file),
  hover(file),
  keymap.of(EDITOR_ACTIONS.map((one) => ({ key: one.key, run: (view) => perform(one, view) }))),
  EditorView.domEventHandlers({ mousedown: followName }),
]
