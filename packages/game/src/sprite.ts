import { MAX_LITERAL, quote, SCREEN, SCREEN_WIDTH, toWord } from '@nandpack/core'
import { isJackName } from '@nandpack/jack'
import { type Picture, rowsOf } from './picture.ts'

export interface SpriteOptions {
  /** The function's name. By default `draw`. */
  name?: string
}

const WORD_BITS = 16
const ROW_WORDS = SCREEN_WIDTH / WORD_BITS

/**
 * The Jack function that draws a picture. As in the course's bitmap editor, its one argument is the
 * screen word of the top left corner: `32 * y + x / 16`. Throws `RangeError`.
 */
export function spriteToJack(picture: Picture, { name = 'draw' }: SpriteOptions = {}): string {
  if (!isJackName(name)) throw new RangeError(`${quote(name)} cannot be a name in Jack`)
  const rows = rowsOf(picture)
  const [width, height] = [rows[0]?.length ?? 0, rows.length]
  const statements: string[] = []
  for (let y = 0; y < height; y++) {
    for (let left = 0; left < width; left += WORD_BITS) {
      let [black, kept] = [0, 0]
      for (let bit = 0; bit < WORD_BITS; bit++) {
        const ink = rows[y][left + bit] ?? ' '
        if (ink === '#') black |= 1 << bit
        if (ink === ' ') kept |= 1 << bit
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
