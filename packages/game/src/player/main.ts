// The script of the page that html.ts writes.
import { deserialize } from '@nandpack/core'
import { playOn } from '@nandpack/harness'
import type { Cartridge } from '../cartridge.ts'
import { Console } from './console.ts'
import { bindTouch } from './touch.ts'

const find = (id: string): HTMLElement => document.getElementById(id) as HTMLElement
const canvas = document.querySelector('canvas') as HTMLCanvasElement
const pause = find('pause') as HTMLButtonElement
const cartridge = deserialize<Cartridge>(find('cartridge').textContent)

let machine = new Console(cartridge)
let isPaused = false
let detach: (() => void) | undefined

function showState(): void {
  find('status').textContent = machine.ending ?? (isPaused ? 'Paused.' : '')
  pause.textContent = isPaused ? 'Resume' : 'Pause'
  pause.disabled = machine.ending !== undefined
}

/** Out of sight the game stands still, or it would be lost while nobody looks. */
function update(): void {
  detach?.()
  const options = { letters: cartridge.letters, onStop: showState }
  detach = isPaused || document.hidden ? undefined : playOn(canvas, machine, options).stop
  showState()
}

pause.onclick = () => {
  isPaused = !isPaused
  update()
}
find('restart').onclick = () => {
  machine = new Console(cartridge)
  isPaused = false
  update()
}
// The whole page, so that the keypad comes too.
find('full').onclick = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen()
find('full').hidden = !document.fullscreenEnabled

for (const toggle of document.querySelectorAll<HTMLElement>('[aria-pressed]')) {
  toggle.onclick = () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== 'true')
  }
}
bindTouch(canvas, () => find('shift')?.ariaPressed === 'true')

// The screen keeps the focus, since losing it lets go of every key.
const focusScreen = (): void => canvas.focus({ preventScroll: true })
addEventListener('mousedown', (event) => event.preventDefault())
addEventListener('click', focusScreen)
document.addEventListener('visibilitychange', update)
canvas.tabIndex = 0
focusScreen()
update()
