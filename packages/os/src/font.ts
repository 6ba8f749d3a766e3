import outputClass from './Output.jack?raw'

/** Where `Output` puts text. Row 0 starts `top` pixels down the screen. */
export const TEXT_GRID = { rows: 23, columns: 64, cellWidth: 8, cellHeight: 11, top: 1 } as const

/** The cursor, which is also how a character that the font lacks is drawn. */
export const BLOCK_CHARACTER = '█'

const FIRST_CODE = 32
const BLOCK_CODE = 127
const GLYPH_WORDS = /^ +(\d+), +(\d+), +(\d+), +(\d+)/gm
const LOWERED = 128

/**
 * Each character's cell as 11 rows from the top, in which bit 0 is the leftmost pixel. It decodes
 * `Output.drawChar` on each call, so keep the result.
 */
export function fontGlyphs(): Map<string, number[]> {
  const glyphs = new Map<string, number[]>()
  for (const match of outputClass.matchAll(GLYPH_WORDS)) {
    const words = match.slice(1).map(Number)
    const rows = new Array<number>(TEXT_GRID.cellHeight).fill(0)
    const top = 1 + words.filter((word) => word & LOWERED).length
    rows.splice(top, 2 * words.length, ...words.flatMap((word) => [word % LOWERED, word >> 8]))
    const code = FIRST_CODE + glyphs.size
    glyphs.set(code === BLOCK_CODE ? BLOCK_CHARACTER : String.fromCharCode(code), rows)
  }
  return glyphs
}

/**
 * `Output.drawCharForSpeed`, as Jack: the font with every row spelt out. That takes twice the ROM
 * of `drawChar`, and spares moving rows from one half of a word to the other.
 */
export function unpackedFont(): string {
  const cells = [...fontGlyphs().values()]
  const assignments = (cell: number[]): string => {
    const lowered = cell[10] ? 2 : cell[9] ? 1 : 0
    const rows = cell.slice(1 + lowered, 9 + lowered).map((row, index) => [row * 0x101, index])
    // Equal rows stand together, so that their value is loaded once.
    const lets = rows.sort(([a], [b]) => a - b).map(([row, index]) => `let r${index} = ${row};`)
    return [...(lowered ? [`let lowered = ${lowered};`] : []), ...lets].join(' ')
  }
  const search = (from: number, end: number): string => {
    if (end - from === 1) return assignments(cells[from])
    const middle = (from + end) >> 1
    const [below, above] = [search(from, middle), search(middle, end)]
    return `if (code < ${FIRST_CODE + middle}) { ${below} }\n        else { ${above} }`
  }
  const rows = 'r0, r1, r2, r3, r4, r5, r6, r7'
  return `
    function int drawCharForSpeed(int code) {
        var int lowered, ${rows};
        if (code < ${FIRST_CODE}) { let code = ${BLOCK_CODE}; }
        ${search(0, cells.length)}
        return Output.drawRows(lowered, ${rows});
    }
`
}
