import { type Extension, StateEffect, StateField } from '@codemirror/state'
import { EditorView, keymap, showTooltip, type Tooltip, type ViewUpdate } from '@codemirror/view'
import type { Signature } from '@nandpack/language'
import { ask } from '../../state/language.ts'
import { cursorOf } from './positions.ts'
import { rendered } from './rendered.ts'

const setTooltip = StateEffect.define<Tooltip | null>()

const shown = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, changes, docChanged }) {
    for (const effect of effects) if (effect.is(setTooltip)) return effect.value
    return tooltip && docChanged ? { ...tooltip, pos: changes.mapPos(tooltip.pos) } : tooltip
  },
  provide: (field) => showTooltip.from(field),
})

function tooltipOf({ label, parameters, active, documentation }: Signature, pos: number): Tooltip {
  const [start, end] = parameters[active] ?? [0, 0]
  const dom = rendered(
    'cm-note cm-signature',
    <>
      <pre>
        {label.slice(0, start)}
        <b>{label.slice(start, end)}</b>
        {label.slice(end)}
      </pre>
      {documentation && <p>{documentation}</p>}
    </>,
  )
  return { pos, above: true, create: () => ({ dom }) }
}

/** It comes while a call is typed, and follows the cursor until that leaves the call. */
export function signatureHelp(file: string): Extension {
  async function refresh(view: EditorView): Promise<void> {
    const { state } = view
    const signature = await ask('signature', file, cursorOf(state))
    if (view.state.doc !== state.doc || !view.hasFocus) return
    const tooltip = signature ? tooltipOf(signature, state.selection.main.head) : null
    view.dispatch({ effects: setTooltip.of(tooltip) })
  }

  function hide(view: EditorView): boolean {
    if (view.state.field(shown, false)) view.dispatch({ effects: setTooltip.of(null) })
    return false
  }

  function follow({ view, state, transactions, docChanged, selectionSet }: ViewUpdate): void {
    if (!docChanged && !selectionSet) return
    const isTyped = transactions.some((one) => one.isUserEvent('input.type'))
    const isInCall = isTyped && /[(,]/.test(state.doc.lineAt(state.selection.main.head).text)
    // Another listener has yet to put this edit into the program's files.
    if (isInCall || state.field(shown)) queueMicrotask(() => refresh(view))
  }

  return [
    shown,
    EditorView.updateListener.of(follow),
    EditorView.domEventObservers({ blur: (_, view) => queueMicrotask(() => hide(view)) }),
    keymap.of([{ key: 'Escape', run: hide }]),
  ]
}
