import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { accepted, adjust, machine, view } from '../../state/machine.ts'
import { EntryField } from '../EntryField.tsx'
import { Icon } from '../Icon.tsx'
import { parseWord } from './ram-names.ts'

interface RamCellProps {
  address: number
  name?: string
  text: string
  watchpoint?: number
  /** Tab stops at one row, and the arrow keys go from there. */
  isCurrent: boolean
  onFocus(address: number): void
}

export function RamCell({
  address,
  name,
  text,
  watchpoint,
  isCurrent,
  onFocus,
}: RamCellProps): JSX.Element {
  const isEditing = useSignal(false)
  const wasEditing = useRef(false)
  const button = useRef<HTMLButtonElement>(null)
  const setEditing = (value: boolean) => (): void => {
    isEditing.value = value
  }
  useLayoutEffect(() => {
    if (wasEditing.current && document.activeElement === document.body) button.current?.focus()
    wasEditing.current = isEditing.value
  }, [isEditing.value])

  function toggleWatch(): void {
    // A static is watched by its name, so that the watchpoint follows it across edits.
    const target = view.value?.statics.find((one) => one.address === address)?.name ?? address
    void adjust(
      watchpoint === undefined ? machine.addWatchpoint(target) : machine.remove([watchpoint]),
    )
  }

  const tabIndex = isCurrent ? 0 : -1
  return (
    <div class="ram-row" data-address={address}>
      <span class="address">{address}</span>
      <span class="name" title={name}>
        {name}
      </span>
      {isEditing.value ? (
        <EntryField
          label={`New value of RAM[${address}]`}
          initial={text}
          onEnter={(entered) => adjust(machine.poke(address, parseWord(entered))).then(accepted)}
          onDone={setEditing(false)}
        />
      ) : (
        <button
          ref={button}
          type="button"
          class={/^0[xb]?0*$/.test(text) ? 'value is-zero' : 'value'}
          tabIndex={tabIndex}
          aria-label={`RAM[${address}] is ${text}. Change it`}
          onClick={setEditing(true)}
          onFocus={() => onFocus(address)}
        >
          {text}
        </button>
      )}
      <button
        type="button"
        class="watch"
        tabIndex={tabIndex}
        title="Stop when this cell changes"
        aria-label={`Watch RAM[${address}]`}
        aria-pressed={watchpoint !== undefined}
        onClick={toggleWatch}
      >
        <Icon name="watch" />
      </button>
    </div>
  )
}
