import { type Font, SCREEN, SCREEN_HEIGHT, SCREEN_WIDTH } from '@nandpack/core'
import { fontGlyphs, TEXT_GRID } from '@nandpack/os'

const WORDS_PER_ROW = SCREEN_WIDTH / 16

let bundled: Font | undefined

function bundledFont(): Font {
  const { top, cellWidth: width, cellHeight: height } = TEXT_GRID
  const glyphs = Object.fromEntries([...fontGlyphs()].map(([text, rows]) => [rows.join(), text]))
  return { left: 0, top, width, height, glyphs }
}

/** The rows of pixels of the cell whose corner is at `x` and `y`, as a key of `glyphs`. */
export function cellAt(ram: ArrayLike<number>, font: Font, x: number, y: number): string {
  const wordAt = (row: number, column: number): number =>
    row < SCREEN_HEIGHT && column < WORDS_PER_ROW ? ram[SCREEN + row * WORDS_PER_ROW + column] : 0
  const rows: number[] = []
  for (let row = y; row < y + font.height; row++) {
    const pixels = (wordAt(row, x >> 4) & 0xffff) | (wordAt(row, (x >> 4) + 1) << 16)
    rows.push((pixels >>> (x & 15)) & ((1 << font.width) - 1))
  }
  return rows.join()
}

/**
 * The characters that a font has drawn, by default the bundled one: a line to a row, and without
 * trailing blanks. A cell that holds anything else reads as a space.
 */
export function screenText(ram: ArrayLike<number>, font?: Font): string {
  if (!font) {
    bundled ??= bundledFont()
    return screenText(ram, bundled)
  }
  const lines: string[] = []
  for (let y = font.top; y < SCREEN_HEIGHT; y += font.height) {
    let line = ''
    for (let x = font.left; x < SCREEN_WIDTH; x += font.width) {
      line += font.glyphs[cellAt(ram, font, x, y)] ?? ' '
    }
    lines.push(line.trimEnd())
  }
  return lines.join('\n').trimEnd()
}
