import { CLOCK_RATE } from '@nandpack/core'
import type { Machine, RunResult } from '../types/run.ts'

/** The longest that keys, painting and messages wait for their turn. */
const TURN_MS = 4
/**
 * Instructions between looks at the time. The emulator only interprets a run as short as the first,
 * which is best while that keeps up: stopping to compile would hold up a frame, a key or a save.
 */
const SHORT_SLICE = 4000
/** A compilation takes many frames and cannot be cut short, so a page's own thread never has one. */
const LONG_SLICE = typeof document === 'undefined' ? 500_000 : SHORT_SLICE
const BEHIND_SECONDS = 0.05
/** Time lost beyond this, to a busy or sleeping computer, is not made up in a rush. */
const CATCH_UP_SECONDS = 0.1

/** Runs a machine in real time, in short turns, on a page or in a worker. */
export class Clock {
  /** Instructions a second. `Infinity` is as fast as the machine goes. */
  rate: number = CLOCK_RATE
  readonly #machine: Pick<Machine, 'run'>
  readonly #onStop: (result: RunResult) => void
  /** Only while running. A message comes at once, where even a timer of 0 waits 4 ms. */
  #channel: MessageChannel | undefined
  #timer: ReturnType<typeof setTimeout> | undefined
  #owed = 0
  #lastTurn = 0

  /** `onStop` is told of a halt, a fault or a breakpoint, any of which stops the clock. */
  constructor(machine: Pick<Machine, 'run'>, onStop: (result: RunResult) => void) {
    this.#machine = machine
    this.#onStop = onStop
  }

  get running(): boolean {
    return this.#channel !== undefined
  }

  start(): void {
    if (this.#channel) return
    this.#channel = new MessageChannel()
    this.#channel.port1.onmessage = () => this.#turn()
    // One turn's worth in advance, so that a short program is over before anyone looks.
    this.#lastTurn = performance.now() - TURN_MS
    this.#owed = 0
    this.#turn()
  }

  stop(): void {
    clearTimeout(this.#timer)
    if (this.#channel) this.#channel.port1.onmessage = null
    this.#channel?.port1.close()
    this.#channel = undefined
  }

  #turn(): void {
    const began = performance.now()
    const earned = (Math.max(began - this.#lastTurn, Number.EPSILON) / 1000) * this.rate
    this.#owed = Math.min(this.#owed + earned, this.rate * CATCH_UP_SECONDS + 1)
    this.#lastTurn = began
    const slice = this.#owed < this.rate * BEHIND_SECONDS ? SHORT_SLICE : LONG_SLICE
    while (this.#owed >= 1 && performance.now() - began < TURN_MS) {
      const cycles = Math.min(Math.floor(this.#owed), slice)
      const result = this.#machine.run({ cycles })
      this.#owed -= cycles
      // The machine may have stopped the clock itself.
      if (!this.running) return
      if (result.reason === 'limit') continue
      this.stop()
      this.#onStop(result)
      return
    }
    if (this.#owed >= 1) this.#channel?.port2.postMessage(null)
    else this.#timer = setTimeout(() => this.#turn(), TURN_MS)
  }
}
