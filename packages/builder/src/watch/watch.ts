import { isDeepStrictEqual } from 'node:util'
import type { FolderEvents } from './folder-events.ts'
import { type Input, type Inputs, NotedInputs } from './inputs.ts'

/** Lets the events of one save arrive together. */
const SETTLE_MS = 1
/** A folder may never be quiet. */
const LONGEST_WAIT_MS = 500
/** Editors empty or remove a file before they write it, so that is believed only if it lasts. */
const HALF_SAVED_MS = 100

export interface WatchOptions<Value> {
  /** Reads the disk, and notes what it reads. It returns a failure as a value, never by throwing. */
  read: (inputs: Inputs) => Value
  /** Not called for the first value, nor for one that is the same as the last. */
  onChange: (value: Value, previous: Value) => void
  /** By default, deep equality. */
  isSame?: (value: Value, previous: Value) => boolean
  /** How long the inputs must be quiet before they are read again. */
  settleMs?: number
}

/** A value that is read from the disk again whenever something that it was read from changes. */
export class Watch<Value> {
  value: Value
  readonly #options: WatchOptions<Value>
  readonly #events: FolderEvents
  readonly #onClose: () => void
  /** Of the latest read, which may have been set aside. */
  #inputs?: NotedInputs
  /** Of the read that gave `value`. */
  #accepted: Input[]
  #timer?: NodeJS.Timeout
  /** While a read is due, the time after which more events no longer put it off. */
  #deadline?: number

  constructor(options: WatchOptions<Value>, events: FolderEvents, onClose: () => void) {
    this.#options = options
    this.#events = events
    this.#onClose = onClose
    this.value = this.#read()
    this.#accepted = this.inputs
  }

  get inputs(): Input[] {
    return this.#inputs?.all ?? []
  }

  /** Reads now, and believes what it finds. */
  refresh(): void {
    this.#accept(this.#read())
  }

  /** Reads once the inputs are quiet. */
  schedule(): void {
    if (!this.#inputs) return
    const { settleMs = SETTLE_MS } = this.#options
    const now = performance.now()
    this.#deadline ??= now + LONGEST_WAIT_MS
    if (now < this.#deadline) this.#after(settleMs, () => this.#readUnlessHalfSaved())
  }

  close(): void {
    clearTimeout(this.#timer)
    this.#inputs?.stopListening()
    this.#inputs = undefined
    this.#onClose()
  }

  #readUnlessHalfSaved(): void {
    const value = this.#read()
    // The second test finds a save that began during the read.
    const isHalfSaved =
      this.#accepted.some((input) => input.hasEmptied()) ||
      this.inputs.some((input) => input.hasChanged())
    if (isHalfSaved) this.#after(HALF_SAVED_MS, () => this.refresh())
    else this.#accept(value)
  }

  #read(): Value {
    clearTimeout(this.#timer)
    this.#deadline = undefined
    const previous = this.#inputs
    this.#inputs = new NotedInputs(this.#events, (isRelevant) => {
      // While a read is due anyway, a checkout must not cost a listing for each of its files.
      if (this.#deadline !== undefined || isRelevant()) this.schedule()
    })
    const value = this.#options.read(this.#inputs)
    // Only now, so that the folders that both reads need stay open.
    previous?.stopListening()
    return value
  }

  #accept(value: Value): void {
    const { onChange, isSame = isDeepStrictEqual } = this.#options
    const previous = this.value
    this.value = value
    this.#accepted = this.inputs
    if (!isSame(value, previous)) onChange(value, previous)
  }

  #after(delay: number, action: () => void): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(action, delay).unref()
  }
}
