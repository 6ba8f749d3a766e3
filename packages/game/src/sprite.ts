import { MAX_LITERAL, quote, SCREEN, SCREEN_HEIGHT, SCREEN_WIDTH, toWord } from '@nandpack/core'
import { isJackName } from '@nandpack/jack'

/**
 * Rows of text, in which `#` is black, a space is transparent and anything else is white. Or an
 * image as a canvas or a PNG decoder gives it: 8 bits each of grey or of red, green and blue, with
 * or without alpha.
 */
export type Picture = readonly string[] | Image

interface Image {
  width: number
  height: number
  data: ArrayLike<number>
}

export interface SpriteOptions {
  /** The function's name. By default `draw`. */
  name?: string
}

/** True for black, false for white, and undefined where the screen shows through. */
type Ink = boolean | undefined

const WORD_BITS = 16
const ROW_WORDS = SCREEN_WIDTH / WORD_BITS
const HALF = 128

/**
 * The Jack function that draws a picture. As in the course's bitmap editor, its one argument is the
 * screen word of the top left corner: `32 * y + x / 16`. Throws `RangeError`.
 */
export function spriteToJack(picture: Picture, { name = 'draw' }: SpriteOptions = {}): string {
  if (!isJackName(name)) throw new RangeError(`${quote(name)} cannot be a name in Jack`)
  const { width, height, inkAt } = 'data' in picture ? readImage(picture) : readRows(picture)
  if (width > SCREEN_WIDTH || height > SCREEN_HEIGHT) {
    throw new RangeError(
      `The picture is ${width} by ${height} pixels, and the screen only ${SCREEN_WIDTH} by ${SCREEN_HEIGHT}`,
    )
  }
  const statements: string[] = []
  for (let y = 0; y < height; y++) {
    for (let left = 0; left < width; left += WORD_BITS) {
      let [black, kept] = [0, 0]
      for (let bit = 0; bit < WORD_BITS; bit++) {
        const ink = left + bit < width ? inkAt(left + bit, y) : undefined
        if (ink) black |= 1 << bit
        if (ink === undefined) kept |= 1 << bit
      }
      const cell = `screen[${y * ROW_WORDS + left / WORD_BITS}]`
      const value = newValue(cell, toWord(black), toWord(kept))
      if (value !== cell) statements.push(`let ${cell} = ${value};`)
    }
  }
  const body = ['var Array screen;', `let screen = ${SCREEN} + location;`, ...statements, 'return;']
  return [
    `/** Draws ${width} by ${height} pixels. For the corner at (x, y), location is (32 * y) + (x / 16). */`,
    `function void ${name}(int location) {`,
    ...body.map((line) => `    ${line}`),
    '}\n',
  ].join('\n')
}

/** Jack has no literal for 32768, so the lowest word is not a negation. */
const literal = (word: number): string => (word < -MAX_LITERAL ? `~${MAX_LITERAL}` : `${word}`)

function newValue(cell: string, black: number, kept: number): string {
  if (kept === 0) return literal(black)
  const cleared = (black | kept) === -1 ? cell : `${cell} & ${literal(kept)}`
  if (black === 0) return cleared
  return `${cleared === cell ? cell : `(${cleared})`} | ${literal(black)}`
}

interface Bitmap {
  width: number
  height: number
  inkAt(x: number, y: number): Ink
}

function readRows(rows: readonly string[]): Bitmap {
  const cells = rows.map((row) => [...row])
  return {
    width: cells.reduce((most, row) => Math.max(most, row.length), 0),
    height: rows.length,
    inkAt: (x, y) => ((cells[y][x] ?? ' ') === ' ' ? undefined : cells[y][x] === '#'),
  }
}

function readImage(image: Image): Bitmap {
  const { width, height, data } = image
  const channels = data.length / (width * height)
  // A decoder may give a palette's indexes or other depths, which would pass for dark pixels.
  const { depth = 8, palette } = image as { depth?: number; palette?: unknown }
  if (![1, 2, 3, 4].includes(channels) || depth !== 8 || (palette && channels === 1)) {
    throw new RangeError('An image needs 8 bits each of grey or RGB for a pixel, and may add alpha')
  }
  function inkAt(x: number, y: number): Ink {
    const at = (y * width + x) * channels
    if (channels % 2 === 0 && data[at + channels - 1] < HALF) return undefined
    if (channels < 3) return data[at] < HALF
    return 299 * data[at] + 587 * data[at + 1] + 114 * data[at + 2] < 1000 * HALF
  }
  return { width, height, inkAt }
}
