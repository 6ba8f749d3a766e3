import { KBD, SCREEN } from '@nandpack/core'
import { bindKeyboard, createScreenPainter } from '@nandpack/harness'
import { effect, signal } from '@preact/signals'
import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { programId } from '../../catalog/catalog.ts'
import { loaded } from '../../state/build.ts'
import { liveRam, sendKey } from '../../state/machine.ts'
import { letters } from '../../state/options.ts'
import { IconButton } from '../Icon.tsx'
import { Keypad } from './Keypad.tsx'
import { RecordButton } from './RecordButton.tsx'

/** The program that has drawn something. Until it does, the screen is an unlit panel. */
const drawnBy = signal<string | undefined>(undefined)

export function Screen(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null)

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement
    const paint = createScreenPainter(element)
    const stopPainting = effect(() => {
      paint(liveRam.value)
      if (liveRam.value.subarray(SCREEN, KBD).some(Boolean))
        drawnBy.value = loaded.peek()?.request.id
    })
    const stopListening = effect(() => bindKeyboard(element, sendKey, { letters: letters.value }))
    return () => {
      stopPainting()
      stopListening()
    }
  }, [])

  async function enlarge(): Promise<void> {
    await canvas.current?.parentElement?.requestFullscreen()
    canvas.current?.focus()
  }

  return (
    <div class="screen">
      <div class={drawnBy.value === programId.value ? 'glass' : 'glass is-unlit'}>
        <canvas ref={canvas} aria-label="Screen. Keys go to the program while it has the focus." />
      </div>
      <Keypad screen={canvas} />
      <div class="caption">
        <span class="when-idle">Click the screen to use the keyboard</span>
        <span class="when-focused">Keys go to the program. Tab leaves.</span>
        <RecordButton onBegin={() => canvas.current?.focus()} />
        {document.fullscreenEnabled && (
          <IconButton icon="enlarge" label="Full screen" onClick={enlarge} />
        )}
      </div>
    </div>
  )
}
