import { counted } from '@nandpack/core'
import type { JSX } from 'preact'
import { pathOf } from '../catalog/catalog.ts'
import { isDisconnected } from '../catalog/served.ts'
import { download, downloadUnstored } from '../state/exporting.ts'
import { retryStoring, unreadableRecords, unstoredIds } from '../state/kept.ts'
import { type Notice, notice, notify } from '../state/notices.ts'
import { forgetUndo, lastUndoable, undo } from '../state/undo.ts'
import { IconButton } from './Icon.tsx'
import { Message } from './Message.tsx'

export function Banner({
  text,
  tone = 'warning',
  actions = [],
  onClose,
}: Notice & { onClose?(): void }): JSX.Element {
  return (
    <div class={`banner ${tone}`} role="status">
      <p>
        <Message text={text} />
      </p>
      <div class="buttons">
        {actions.map(({ label, perform }) => (
          // The second click of a double click would land on whatever has taken the button's place.
          <button key={label} type="button" onClick={({ detail }) => detail < 2 && perform()}>
            {label}
          </button>
        ))}
        {onClose && <IconButton icon="close" label="Dismiss" onClick={onClose} />}
      </div>
    </div>
  )
}

function Unstored(): JSX.Element | null {
  const [first, ...others] = unstoredIds.value
  if (first === undefined) return null
  const more = others.length > 0 ? ` and ${counted(others.length, 'other program')}` : ''
  return (
    <Banner
      text={`The browser's storage is full or turned off, so your latest work on ${pathOf(first)}${more} is only in this tab.`}
      actions={[
        { label: 'Download the files', perform: downloadUnstored },
        { label: 'Try again', perform: retryStoring },
      ]}
    />
  )
}

/** What holds for as long as it is true, above the panes. */
export function Notices(): JSX.Element {
  const unreadable = unreadableRecords.value
  return (
    <div class="notices">
      <Unstored />
      {unreadable.length > 0 && (
        <Banner
          text="Some drafts in this browser were saved by a newer playground, or are damaged. They are left as they are."
          actions={[
            {
              label: 'Download them',
              perform: () => download('drafts.jsonl', unreadable.join('\n')),
            },
          ]}
        />
      )}
      {isDisconnected.value && (
        <Banner text="nandpack play is not answering, so saves on disk will not arrive until it is back." />
      )}
    </div>
  )
}

/** What became of the user's last action. It is in sight however the page is scrolled. */
export function Toasts(): JSX.Element {
  return (
    <div class="toasts">
      {notice.value && <Banner {...notice.value} onClose={() => notify(undefined)} />}
      {lastUndoable.value && (
        <Banner
          tone="info"
          text={lastUndoable.value.text}
          actions={[{ label: 'Undo', perform: undo }]}
          onClose={forgetUndo}
        />
      )}
    </div>
  )
}
