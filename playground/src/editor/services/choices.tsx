import { type Extension, StateEffect, StateField } from '@codemirror/state'
import { type EditorView, type PanelConstructor, showPanel } from '@codemirror/view'
import { IconButton } from '../../components/Icon.tsx'
import { rendered } from './rendered.ts'

export interface Choice {
  label: string
  detail?: string
  perform(): void
}

const setPanel = StateEffect.define<PanelConstructor | null>()

/** A list under the editor. Its places and fixes are of one text, so it goes at an edit. */
export const choicesPanel: Extension = StateField.define<PanelConstructor | null>({
  create: () => null,
  update(panel, { effects, docChanged }) {
    for (const effect of effects) if (effect.is(setPanel)) return effect.value
    return docChanged ? null : panel
  },
  provide: (field) => showPanel.from(field),
})

export function showChoices(view: EditorView, title: string, choices: Choice[]): void {
  function close(): void {
    view.dispatch({ effects: setPanel.of(null) })
    view.focus()
  }
  const dom = rendered(
    'cm-choices',
    <>
      <h3>
        {title} <IconButton icon="close" label="Close the list" onClick={close} />
      </h3>
      <ul aria-label={title}>
        {choices.map(({ label, detail, perform }, index) => (
          <li key={index}>
            <button type="button" onClick={perform}>
              {label} {detail && <code>{detail}</code>}
            </button>
          </li>
        ))}
      </ul>
    </>,
  )
  const buttons = [...dom.querySelectorAll<HTMLElement>('li button')]
  dom.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') close()
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (!step) return
    event.preventDefault()
    buttons[buttons.indexOf(event.target as HTMLElement) + step]?.focus()
  })
  view.dispatch({ effects: setPanel.of(() => ({ dom })) })
  buttons[0]?.focus()
}
