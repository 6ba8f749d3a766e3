import { NONE } from '@nandpack/core'
import type { JSX } from 'preact'
import { toggleBreakpoint } from '../../state/breakpoints.ts'
import { areLinked, tintOf } from '../../state/line-groups.ts'
import { stoppedAt } from '../../state/machine.ts'
import { inEditor, sameInMachine } from '../../state/moved-lines.ts'
import { openName } from '../../state/open-file.ts'
import { goTo, hovered, linked } from '../../state/selection.ts'
import type { Listing } from '../../worker/listing.ts'

function tokenOf({ kinds, texts }: Listing, row: number): string {
  if (kinds[row] !== 'instruction') return kinds[row] === 'label' ? 'tok-labelName' : 'tok-comment'
  if (texts[row].startsWith('@')) return /^@\d/.test(texts[row]) ? 'tok-number' : 'tok-typeName'
  return /^[^/]*;J/.test(texts[row]) ? 'tok-keyword' : ''
}

interface AssemblyRowProps {
  listing: Listing
  row: number
  hasBreakpoint: boolean
}

export function AssemblyRow({ listing, row, hasBreakpoint }: AssemblyRowProps): JSX.Element {
  const { texts, kinds, addresses, files, lines, fileNames } = listing
  const address = addresses[row]
  const at = files[row] === NONE ? undefined : { file: fileNames[files[row]], line: lines[row] }
  const isCode = kinds[row] === 'instruction'
  const classes = [
    'instruction',
    tokenOf(listing, row),
    at && at.file === openName.value && tintOf(at),
    areLinked(at, sameInMachine(hovered.value)) && 'is-hovered',
    areLinked(at, sameInMachine(linked.value)) && 'is-linked',
    isCode && stoppedAt.value?.address === address && 'is-next',
  ]
  return (
    <div class="assembly-row">
      {isCode ? (
        <button
          type="button"
          class={hasBreakpoint ? 'address has-breakpoint' : 'address'}
          tabIndex={-1}
          aria-label={`Breakpoint at ROM ${address}`}
          aria-pressed={hasBreakpoint}
          onClick={() => toggleBreakpoint({ address })}
        >
          {address}
        </button>
      ) : (
        <span class="address" />
      )}
      <button
        type="button"
        tabIndex={-1}
        class={classes.filter(Boolean).join(' ')}
        onPointerEnter={() => {
          hovered.value = at && inEditor(at)
        }}
        onClick={() => at && goTo(inEditor(at), 'assembly')}
      >
        {texts[row]}
      </button>
    </div>
  )
}
