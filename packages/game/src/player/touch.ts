/**
 * Turns touches on the elements with a `data-key` into key events on the screen. Each finger holds
 * the key that it is over, so a thumb can slide from one arrow to the next.
 */
export function bindTouch(screen: HTMLElement, isShifted: () => boolean): void {
  const fingers = new Map<number, HTMLElement | undefined>()

  function send(type: 'keydown' | 'keyup', finger: number): void {
    const button = fingers.get(finger)
    const key = button?.dataset.key
    if (!key) return
    button.classList.toggle('held', type === 'keydown')
    const typed = key.length === 1 && isShifted() ? key.toUpperCase() : key
    screen.dispatchEvent(new KeyboardEvent(type, { key: typed, code: `Finger${finger}` }))
  }

  function move({ pointerId, x, y }: PointerEvent): void {
    if (!fingers.has(pointerId)) return
    const button = document.elementFromPoint(x, y)?.closest<HTMLElement>('[data-key]') ?? undefined
    if (button === fingers.get(pointerId)) return
    send('keyup', pointerId)
    fingers.set(pointerId, button)
    send('keydown', pointerId)
  }

  function lift({ pointerId }: PointerEvent): void {
    send('keyup', pointerId)
    fingers.delete(pointerId)
  }

  addEventListener('pointerdown', (event) => {
    fingers.set(event.pointerId, undefined)
    move(event)
  })
  addEventListener('pointermove', move)
  addEventListener('pointerup', lift)
  addEventListener('pointercancel', lift)
  // A long press would open a menu.
  addEventListener('contextmenu', (event) => {
    if ([...fingers.values()].some(Boolean)) event.preventDefault()
  })
}
