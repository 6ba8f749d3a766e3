import { formatFault } from '../fault/format.ts'
import type { Machine, RunResult } from '../types/run.ts'
import type { KeyboardOptions } from './keyboard.ts'
import { playOn } from './play-on.ts'

export interface AttachOptions extends KeyboardOptions {
  /** Instructions a second. By default the rate at which `Sys.wait` keeps real time. */
  rate?: number
  /** Told of a halt, a fault or a breakpoint. By default a fault goes to the console. */
  onStop?: (result: RunResult) => void
}

function logFault({ fault }: RunResult): void {
  if (fault) console.error(formatFault(fault))
}

/**
 * Plays a machine on a canvas, with the keyboard while the canvas has the focus. A hot update sets
 * a stopped machine going again. Returns the function that ends this.
 */
export function attach(
  machine: Machine,
  canvas: HTMLCanvasElement,
  { rate, onStop = logFault, letters }: AttachOptions = {},
): () => void {
  if (rate !== undefined && !(rate > 0)) throw new RangeError('`rate` must be a positive number')
  const { resume, stop } = playOn(canvas, machine, { rate, onStop, letters })
  const unfollow = machine.onReload(resume)
  return () => {
    unfollow()
    stop()
  }
}
