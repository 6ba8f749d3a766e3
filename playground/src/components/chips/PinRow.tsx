import type { Pin } from '@nandpack/hdl'
import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { Refusal } from '../../refusal.ts'
import { setPin } from '../../state/chips.ts'
import { EntryField } from '../EntryField.tsx'

interface PinProps {
  pin: Pin
  value: number
  isInput: boolean
}

function enter({ name }: Pin, text: string): void {
  // Scripts write `%B101` and `%XFF`.
  const value = Number(text.replace(/^%D/i, '').replace(/^%([BX])/i, '0$1'))
  if (!Number.isInteger(value)) throw new Refusal('Write a number, such as -5, 0xff or 0b101.')
  setPin(name, value)
}

/** The highest is on the left. Those of an input are buttons. */
function Bits({ pin, value, isInput }: PinProps): JSX.Element {
  const bits = Array.from({ length: pin.width }, (_, index) => pin.width - 1 - index)
  return (
    <span class="bits">
      {bits.map((bit) => {
        const level = (value >> bit) & 1
        const flipped = ((value ^ (1 << bit)) >>> 0) % 2 ** pin.width
        return isInput ? (
          <button
            key={bit}
            type="button"
            aria-label={pin.width > 1 ? `${pin.name}[${bit}]` : pin.name}
            aria-pressed={level === 1}
            data-level={level}
            onClick={() => setPin(pin.name, flipped)}
          >
            {level}
          </button>
        ) : (
          <span key={bit} data-level={level}>
            {level}
          </span>
        )
      })}
    </span>
  )
}

function Value({ pin, value, isInput }: PinProps): JSX.Element {
  const isEditing = useSignal(false)
  const edit = (isOn: boolean) => (): void => {
    isEditing.value = isOn
  }
  const label = `Value of ${pin.name}`
  if (!isInput || pin.width === 1) return <span class="number">{pin.width > 1 && value}</span>
  return isEditing.value ? (
    <EntryField
      label={label}
      initial={String(value)}
      onEnter={(text) => enter(pin, text)}
      onDone={edit(false)}
    />
  ) : (
    <button type="button" class="number" aria-label={label} onClick={edit(true)}>
      {value}
    </button>
  )
}

export function PinRow(props: PinProps): JSX.Element {
  const { name } = props.pin
  return (
    <li class="pin" data-pin={name}>
      <b title={name}>{name}</b>
      <Bits {...props} />
      <Value {...props} />
    </li>
  )
}
