import { NONE } from '@nandpack/core'
import type { SourceLine } from '@nandpack/harness'
import { useComputed, useSignal, useSignalEffect } from '@preact/signals'
import type { JSX } from 'preact'
import { programId } from '../../catalog/catalog.ts'
import { listing } from '../../state/analysis.ts'
import { stoppedAt, view } from '../../state/machine.ts'
import { inMachine } from '../../state/moved-lines.ts'
import { openName } from '../../state/open-file.ts'
import { hovered, linked } from '../../state/selection.ts'
import type { Listing } from '../../worker/listing.ts'
import { VirtualList } from '../VirtualList.tsx'
import { AssemblyRow } from './AssemblyRow.tsx'

/** The first row of a line's code, or of the next line that has some. */
function rowOfLine({ fileNames, files, lines }: Listing, { file, line }: SourceLine): number {
  const index = fileNames.indexOf(file)
  let best = NONE
  for (let row = 0; index !== NONE && row < files.length; row++) {
    if (files[row] === index && lines[row] >= line && (best === NONE || lines[row] < lines[best]))
      best = row
  }
  return best
}

const rowOfAddress = ({ addresses, kinds }: Listing, address: number): number =>
  addresses.findIndex((at, row) => at === address && kinds[row] === 'instruction')

export function AssemblyPane(): JSX.Element {
  const aim = useSignal<{ find(listing: Listing): number; toTop: boolean } | undefined>(undefined)
  const nextAddress = useComputed(() =>
    view.value?.status === 'halted' ? undefined : stoppedAt.value?.address,
  )
  // As text, so that the list is drawn again only when it differs.
  const stops = useComputed(() =>
    JSON.stringify(view.value?.breakpoints.flatMap(({ addresses }) => addresses) ?? []),
  )

  // A new listing has the same thing in another row.
  const target = useComputed(() => {
    const row = listing.value && aim.value ? aim.value.find(listing.value) : NONE
    return row === NONE ? undefined : { row, toTop: aim.value?.toTop }
  })

  function scrollTo(find: (listing: Listing) => number, toTop = false): void {
    aim.value = { find, toTop }
  }
  useSignalEffect(() => {
    programId.value
    const file = openName.value ?? ''
    if (linked.peek()?.from !== 'assembly' || linked.peek()?.file !== file) {
      scrollTo((listing) => rowOfLine(listing, { file, line: 0 }), true)
    }
  })
  useSignalEffect(() => {
    const at = linked.value
    if (at?.from === 'source') scrollTo((listing) => rowOfLine(listing, inMachine(at)))
  })
  useSignalEffect(() => {
    const address = nextAddress.value
    if (address !== undefined) scrollTo((listing) => rowOfAddress(listing, address))
  })

  const shown = listing.value
  const stopAddresses = new Set<number>(JSON.parse(stops.value))
  return (
    <section
      class="pane assembly-pane"
      aria-label="Assembly"
      onPointerLeave={() => {
        hovered.value = undefined
      }}
    >
      <header>
        <h2>Assembly</h2>
      </header>
      {shown && (
        <VirtualList
          label="Instructions"
          count={shown.texts.length}
          target={target.value}
          renderRow={(row) => (
            <AssemblyRow
              key={row}
              listing={shown}
              row={row}
              hasBreakpoint={stopAddresses.has(shown.addresses[row])}
            />
          )}
        />
      )}
    </section>
  )
}
