import { KBD, SCREEN, SCREEN_HEIGHT, SCREEN_WIDTH } from '@nandpack/core'
import { GifWriter } from 'omggif'

const MAX_RECORDING_MINUTES = 5
const MAX_RECORDING_BYTES = 32 * 2 ** 20
export const RECORDING_LIMITS = `${MAX_RECORDING_MINUTES} minutes or ${MAX_RECORDING_BYTES / 2 ** 20} MB`

/** Browsers play any shorter frame slowly. */
export const FRAME_MS = 20
/** How long the last picture stays, at the least, before the GIF starts again. */
const LAST_FRAME_MS = 1000
const GIF_TICK_MS = 10
const ROW_WORDS = SCREEN_WIDTH / 16
/** More than a frame of noise takes. */
const LARGEST_FRAME = 64 * 1024
const COMMENT = 'Recorded by nandpack'

/** A GIF of the screen. Each frame holds only the rectangle that has changed. */
export class Recording {
  // Untouched pages of it take no memory.
  readonly #bytes = new Uint8Array(MAX_RECORDING_BYTES + 2 * LARGEST_FRAME)
  readonly #writer = new GifWriter(this.#bytes, SCREEN_WIDTH, SCREEN_HEIGHT, {
    palette: [0xffffff, 0x000000],
    loop: 0,
  })
  #written: Int16Array | undefined
  /** The latest picture. It is written when the next one comes, which tells how long it lasted. */
  #pending: { words: Int16Array; from: number } | undefined
  #now = 0

  constructor() {
    const comment = [0x21, 0xfe, COMMENT.length, ...new TextEncoder().encode(COMMENT), 0]
    const at = this.#writer.getOutputBufferPosition()
    this.#bytes.set(comment, at)
    this.#writer.setOutputBufferPosition(at + comment.length)
  }

  /** Whether it has reached a limit, and takes no more. */
  get isFull(): boolean {
    const size = this.#writer.getOutputBufferPosition()
    return this.#now >= MAX_RECORDING_MINUTES * 60_000 || size >= MAX_RECORDING_BYTES
  }

  /** Notes what the screen shows at a time, in milliseconds from the start. */
  add(ram: ArrayLike<number>, time: number): void {
    if (this.isFull) return
    this.#now = Math.round(time / FRAME_MS) * FRAME_MS
    const words = new Int16Array(KBD - SCREEN)
    for (let index = 0; index < words.length; index++) words[index] = ram[SCREEN + index]
    const pending = this.#pending
    if (pending && !changedArea(pending.words, words)) return
    if (pending && this.#now > pending.from) this.#write(pending.words, this.#now - pending.from)
    this.#pending = { words, from: this.#now }
  }

  /** Ends the recording. */
  finish(): Uint8Array<ArrayBuffer> {
    const { words = new Int16Array(KBD - SCREEN), from = 0 } = this.#pending ?? {}
    this.#write(words, Math.max(this.#now - from, LAST_FRAME_MS))
    return this.#bytes.slice(0, this.#writer.end())
  }

  #write(words: Int16Array, milliseconds: number): void {
    const area = (this.#written && changedArea(this.#written, words)) ?? WHOLE_SCREEN
    const [x, width] = [area.left * 16, (area.right - area.left) * 16]
    const height = area.bottom - area.top
    const pixels = new Array<number>(width * height)
    for (let index = 0; index < pixels.length; index++) {
      const [column, row] = [x + (index % width), area.top + Math.floor(index / width)]
      pixels[index] = (words[row * ROW_WORDS + (column >> 4)] >> (column & 15)) & 1
    }
    const delay = Math.min(milliseconds / GIF_TICK_MS, 0xffff)
    this.#writer.addFrame(x, area.top, width, height, pixels, { delay, disposal: KEEP_FRAME })
    this.#written = words
  }
}

/** Columns are words. `right` and `bottom` are excluded. */
interface Area {
  left: number
  top: number
  right: number
  bottom: number
}

const WHOLE_SCREEN: Area = { left: 0, top: 0, right: ROW_WORDS, bottom: SCREEN_HEIGHT }
/** GIF's code for drawing the next frame over this one. */
const KEEP_FRAME = 1

function changedArea(before: Int16Array, after: Int16Array): Area | undefined {
  let area: Area | undefined
  for (let index = 0; index < after.length; index++) {
    if (before[index] === after[index]) continue
    const [column, row] = [index % ROW_WORDS, Math.floor(index / ROW_WORDS)]
    area ??= { left: column, top: row, right: 0, bottom: 0 }
    area.left = Math.min(area.left, column)
    area.right = Math.max(area.right, column + 1)
    area.bottom = row + 1
  }
  return area
}
