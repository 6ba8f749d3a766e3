import { RAM_SIZE } from '@nandpack/core'
import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { accepted, machine, view } from '../../state/machine.ts'
import { EntryField } from '../EntryField.tsx'
import { Select } from '../Select.tsx'
import { VirtualList } from '../VirtualList.tsx'
import { Inputs } from './Inputs.tsx'
import { RamCell } from './RamCell.tsx'
import { formatWord, parseAddress, ramNames } from './ram-names.ts'

const RADIXES: [number, string][] = [
  [10, 'Dec'],
  [16, 'Hex'],
  [2, 'Bin'],
]

export function RamPane(): JSX.Element {
  const radix = useSignal(10)
  const current = useSignal(0)
  const target = useSignal<{ row: number; toTop: true } | undefined>(undefined)
  const shown = view.value
  const names = shown ? ramNames(shown) : new Map<number, string>()
  const [shownRadix, currentAddress] = [radix.value, current.value]

  function setCurrent(address: number): void {
    current.value = address
  }

  async function jump(text: string): Promise<void> {
    const address = parseAddress(text, names) ?? accepted(await machine.inspect(text))?.address
    setCurrent(address ?? current.value)
    target.value = { row: current.value, toTop: true }
  }

  return (
    <section class="pane ram-pane" aria-label="RAM">
      <header>
        <h2>RAM</h2>
        <EntryField label="Go to an address or name" placeholder="Go to…" onEnter={jump} />
        <Select
          label="Number format"
          value={shownRadix}
          choices={RADIXES}
          onChange={(value) => {
            radix.value = value
          }}
        />
      </header>
      <Inputs />
      {shown && (
        <VirtualList
          label="Cells"
          count={RAM_SIZE}
          target={target.value}
          renderRow={(address) => (
            <RamCell
              key={address}
              address={address}
              name={names.get(address)}
              text={formatWord(shown.ram[address], shownRadix)}
              watchpoint={
                shown.watchpoints.find((watchpoint) => watchpoint.address === address)?.id
              }
              isCurrent={address === currentAddress}
              onFocus={setCurrent}
            />
          )}
        />
      )}
    </section>
  )
}
