import type { Machine, RunResult } from '../types/run.ts'
import { Clock } from './clock.ts'
import { bindKeyboard, type KeyboardOptions } from './keyboard.ts'
import { createScreenPainter } from './screen.ts'

export interface Playable extends Pick<Machine, 'run' | 'ram'> {
  /** With 0 for a release. */
  keyDown(code: number): void
}

interface PlayOptions extends KeyboardOptions {
  rate?: number
  onStop(result: RunResult): void
}

/** Joins the clock, the screen and the keyboard, and starts. `stop` parts them for good. */
export function playOn(
  canvas: HTMLCanvasElement,
  machine: Playable,
  { rate, onStop, letters }: PlayOptions,
): { resume(): void; stop(): void } {
  const paint = createScreenPainter(canvas)
  const clock = new Clock(machine, onStop)
  if (rate) clock.rate = rate
  let frame = 0

  function show(): void {
    paint(machine.ram)
    if (clock.running) frame = requestAnimationFrame(show)
  }

  function resume(): void {
    clock.start()
    cancelAnimationFrame(frame)
    show()
  }

  const unbind = bindKeyboard(canvas, (code) => machine.keyDown(code), { letters })
  resume()
  return {
    resume,
    stop(): void {
      clock.stop()
      cancelAnimationFrame(frame)
      unbind()
    },
  }
}
