import { useSignal } from '@preact/signals'
import type { JSX, RefObject } from 'preact'

type Row = [key: string, cap: string][]

const plain = (keys: string): Row => [...keys].map((key) => [key, key.toUpperCase()])

const GAME_KEYS: Row = Object.entries({
  Escape: 'Esc',
  Left: '←',
  Up: '↑',
  Down: '↓',
  Right: '→',
  Space: 'Space',
  Enter: 'Enter',
})
const TYPING_ROWS: Row[] = [
  plain('1234567890'),
  plain('qwertyuiop'),
  plain('asdfghjkl-'),
  [...plain('zxcvbnm,.'), ['Backspace', '⌫']],
]

/** For a screen that is touched and has no keyboard. */
export function Keypad({ screen }: { screen: RefObject<HTMLElement | null> }): JSX.Element {
  const hasLetters = useSignal(false)

  function keysOf(row: Row): JSX.Element[] {
    return row.map(([key, cap]) => {
      // As from a keyboard, so that a tap lasts until the program sees it, and Letter keys holds.
      const send = (type: string) => () =>
        screen.current?.dispatchEvent(new KeyboardEvent(type, { key }))
      return (
        <button
          key={key}
          type="button"
          aria-label={`Hold ${key.length > 1 ? key : cap}`}
          onPointerDown={send('keydown')}
          onPointerUp={send('keyup')}
          onPointerLeave={send('keyup')}
          onContextMenu={(event) => event.preventDefault()}
        >
          {cap}
        </button>
      )
    })
  }

  return (
    <div class="keypad">
      <div>
        {keysOf(GAME_KEYS)}
        <button
          type="button"
          aria-label="Letters"
          aria-pressed={hasLetters.value}
          onClick={() => {
            hasLetters.value = !hasLetters.value
          }}
        >
          ABC
        </button>
      </div>
      {hasLetters.value &&
        TYPING_ROWS.map((row) => (
          <div key={row[0][0]} class="letters">
            {keysOf(row)}
          </div>
        ))}
    </div>
  )
}
