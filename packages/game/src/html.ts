import { type Program, serialize } from '@nandpack/core'
import type { KeyboardOptions } from '@nandpack/harness'
import { PLAYER } from './built-player.ts'
import { cartridgeOf } from './cartridge.ts'

const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)

/** `key` is as in `KeyboardEvent.key`. The keyboard has the same keys, so Tab passes these by. */
const button = (key: string, cap = key.toUpperCase(), label = key): string =>
  `<button tabindex="-1" data-key="${key}" aria-label="${label}">${cap}</button>`

const row = (keys: string, more = ''): string =>
  `<div>${[...keys].map((key) => button(key)).join('')}${more}</div>`

function keypad({ letters }: KeyboardOptions): string {
  const arrows = Object.entries({ Up: '↑', Left: '←', Right: '→', Down: '↓' })
  const shift = '<button id="shift" aria-label="Shift" aria-pressed="false">⇧</button>'
  return `<div id="arrows">${arrows.map(([key, cap]) => button(key, cap)).join('')}</div>
<div id="actions">${button('Escape', 'Esc')}${button('Enter', 'Enter')}${button('Space', 'Space')}</div>
<div id="letters">${row('1234567890')}${row('qwertyuiop')}${row('asdfghjkl-')}${row(
    'zxcvbnm,.',
    button('Backspace', '⌫') + (letters === 'typed' ? shift : ''),
  )}</div>`
}

/** One page that plays the program, and needs no other file. It holds none of the sources. */
export function formatHtml(program: Program, options: KeyboardOptions = {}): string {
  if (!PLAYER) throw new Error('The player has not been built into this copy of nandpack')
  const name = escaped(program.name)
  // With no `<`, nothing in the data can end its element.
  const data = serialize(cartridgeOf(program, options)).replaceAll('<', '\\u003c')
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="nandpack">
<link rel="icon" href="data:,">
<title>${name}</title>
<style>${PLAYER.style}</style>
</head>
<body>
<header><h1>${name}</h1><button id="abc" aria-label="Letters" aria-pressed="false">ABC</button><button id="pause">Pause</button><button id="restart">Restart</button><button id="full">Full screen</button></header>
<main><canvas width="512" height="256" aria-label="Screen. Keys go to the game while it has the focus."></canvas></main>
<footer><p id="status" role="status"></p><p id="hint">Click the screen to use the keyboard</p><noscript>This game needs JavaScript.</noscript></footer>
${keypad(options)}
<script id="cartridge" type="application/json">${data}</script>
<script type="module">${PLAYER.script}</script>
</body>
</html>
`
}
