import { status, step, toggleRun } from './machine.ts'

const SHORTCUTS = new Map<string, () => unknown>([
  ['F8', toggleRun],
  ['F10', () => step('over')],
  ['Shift+F10', () => step('back')],
  ['F11', () => step('into')],
  ['Shift+F11', () => step('out')],
])

function press(event: KeyboardEvent): void {
  if (event.altKey) return
  if (event.ctrlKey || event.metaKey) {
    // Edits are saved as they are typed, and the browser's "Save page" is not what is meant.
    if (event.key === 's') event.preventDefault()
    return
  }
  const action = SHORTCUTS.get(event.shiftKey ? `Shift+${event.key}` : event.key)
  // The Hack keyboard has these keys too.
  const isForProgram = event.target instanceof HTMLCanvasElement && status.peek() === 'running'
  if (!action || isForProgram) return
  event.preventDefault()
  event.stopPropagation()
  action()
}

/** Before the editor or the screen can take the key. */
export function followShortcuts(): void {
  addEventListener('keydown', press, { capture: true })
}
