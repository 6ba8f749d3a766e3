import { EditorView } from '@codemirror/view'
import type { JSX } from 'preact'
import {
  EDITOR_ACTIONS,
  type EditorAction,
  IS_MAC,
  perform,
} from '../../editor/services/services.ts'
import { isReadOnly } from '../../state/open-file.ts'
import { Menu, MenuItem } from '../Menu.tsx'

const keysOf = ({ key }: EditorAction): string =>
  key
    .replace('Mod', IS_MAC ? 'Cmd' : 'Ctrl')
    .replace(/-(.)/g, (_, next) => `+${next.toUpperCase()}`)

function choose(action: EditorAction): void {
  const view = EditorView.findFromDOM(document.querySelector('.source-pane') as HTMLElement)
  if (view) perform(action, view)
}

/** The editor's commands, for those who have no function keys or have yet to learn them. */
export function EditMenu(): JSX.Element {
  const actions = EDITOR_ACTIONS.filter(({ changesText }) => !changesText || !isReadOnly.value)
  return (
    <Menu label="Code">
      {actions.map((action) => (
        <MenuItem
          key={action.key}
          label={`${action.label} (${keysOf(action)})`}
          onClick={() => choose(action)}
        />
      ))}
    </Menu>
  )
}
