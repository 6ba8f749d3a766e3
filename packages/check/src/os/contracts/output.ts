import { counted, HEAP_BASE, SCREEN } from '@nandpack/core'
import { TEXT_GRID } from '@nandpack/os'
import type { Bench } from '../bench.ts'
import { Breach, type Contract, callText } from '../contract.ts'
import { type Font, Page, PRINTABLE } from './page.ts'
import { numbers } from './string.ts'

/** A font may well draw these alike. */
const LOOKALIKES = 'Il1|O0'

const printing = (character: string): string =>
  `${callText('Output.printChar', character.charCodeAt(0))}, for "${character}",`

function requireLegible({ glyphs }: Font): void {
  const seen = new Map<string, string>()
  for (const [character, glyph] of glyphs) {
    const isBlank = !glyph.some(Boolean)
    if (isBlank !== (character === ' ')) {
      const found = isBlank ? 'nothing at the top left, expected a character' : 'more than a blank'
      throw new Breach('os-wrong-screen', `${printing(character)} draws ${found}`)
    }
    const twin = seen.get(glyph.join())
    if (twin && !(LOOKALIKES.includes(twin) && LOOKALIKES.includes(character))) {
      throw new Breach('os-wrong-screen', `${printing(character)} draws the same as for "${twin}"`)
    }
    seen.set(glyph.join(), character)
  }
}

/** A bitmap without its blank margins. */
function trimmed(bytes: number[]): string {
  const all = bytes.reduce((a, b) => a | b)
  const rows = bytes.slice(bytes.findIndex(Boolean), bytes.findLastIndex(Boolean) + 1)
  return rows.map((byte) => byte / (all & -all)).join()
}

/** The course hands out the font with a `getMap`. Where that is still in use, it fixes the pixels. */
function requireOwnFont(bench: Bench, { glyphs }: Font): void {
  const isUsed = [...bench.functions.values()].some(({ callees }) =>
    callees.includes('Output.getMap'),
  )
  if (!isUsed || bench.functions.get('Output.getMap')?.leastArguments !== 1) return
  const maps = new Map<string, number[]>()
  for (const character of PRINTABLE.slice(1)) {
    const map = bench.call('Output.getMap', [character.charCodeAt(0)])
    const bytes = [...bench.ram.subarray(map, map + 11)]
    if (map < HEAP_BASE || map >= SCREEN || bytes.some((byte) => byte >> 8 !== 0)) return
    maps.set(character, bytes)
  }
  // In the course's maps bit 0 is on the left, so the values of a slash fall from top to bottom.
  const slash = maps.get('/')?.filter(Boolean) ?? []
  if (!(slash[0] > slash[slash.length - 1])) return
  for (const [character, bytes] of maps) {
    const glyph = glyphs.get(character) as number[]
    if (trimmed(glyph) === trimmed(bytes)) continue
    const rows = `the rows ${glyph.join(' ')}, expected those of its map, ${bytes.join(' ')}`
    throw new Breach('os-wrong-screen', `${printing(character)} draws ${rows}`)
  }
}

/**
 * After the last row the book lets a class start again at the top, or scroll. `endRow` goes on to
 * the next row from column 1.
 */
function turnsPage(bench: Bench, page: Page, endRow: () => void): boolean {
  bench.restart()
  for (let row = 0; row < TEXT_GRID.rows; row++) {
    bench.call('Output.printChar', [row === TEXT_GRID.rows - 1 ? 90 : 32])
    endRow()
  }
  bench.call('Output.printChar', [66])
  return page.shows(0, 0, 'B') || (page.shows(22, 0, 'B') && page.shows(21, 0, 'Z'))
}

const NO_NEXT_PAGE = 'the text neither starts again at the top left nor scrolls'

function leakAdvice(bench: Bench, name: string, word: number): string | undefined {
  const words = bench.leakOf(() => bench.call(name, [word]))
  if (words > 0) return `Each call of \`${name}\` leaves ${counted(words, 'word')} allocated.`
}

export const OUTPUT: Contract = {
  printChar(bench) {
    const page = new Page(bench)
    requireLegible(page.font)
    requireOwnFont(bench, page.font)
    page.type(PRINTABLE.join(''))
    page.startOver()
    page.type('M. i . W')
    const fillRow = (): void => {
      for (let column = 1; column < TEXT_GRID.columns; column++)
        bench.call('Output.printChar', [46])
    }
    // The course's own test prints past the last cell.
    if (turnsPage(bench, page, fillRow)) return
    throw new Breach('os-wrong-screen', `After 23 full rows, ${NO_NEXT_PAGE}`)
  },

  moveCursor(bench, random) {
    const page = new Page(bench)
    const places = [
      [2, 0],
      [5, 7],
      [0, 63],
      [22, 0],
      [0, 0],
      [22, 62],
    ]
    for (let row = 6; row < 22; row++) places.push([row, random.between(0, 62)])
    for (const [row, column] of places) {
      page.moveCursor(row, column)
      page.type('M')
    }
    page.moveCursor(3, 1)
    page.type('HEMWXK')
    for (const column of [2, 5]) page.moveCursor(3, column)
  },

  printString(bench) {
    const page = new Page(bench)
    for (const text of ['Hello, World!', '', 'a', ' 12 ~ ']) {
      const string = bench.string(text, text.length + 2)
      page.print(text, 'printString', string, text)
      page.print(text, 'printString', string, text)
    }
  },

  printInt(bench, random) {
    const page = new Page(bench)
    for (const [index, value] of numbers(random).entries()) {
      if (index % 10 === 0) page.clear()
      page.print(String(value), 'printInt', value)
    }
    return leakAdvice(bench, 'Output.printInt', 123)
  },

  println(bench) {
    const page = new Page(bench)
    for (const text of ['A', 'BC', '', 'DEF', 'G']) {
      page.type(text)
      page.println()
    }
    for (let row = 5; row < TEXT_GRID.rows - 1; row++) page.println()
    page.type('H')
    if (turnsPage(bench, page, () => bench.call('Output.println'))) return
    return `After \`Output.println()\` in the last row, ${NO_NEXT_PAGE}.`
  },

  backSpace(bench) {
    const page = new Page(bench)
    for (const count of [1, 1, 2, 3]) {
      page.type('MWH')
      for (let left = count; left > 0; left--) page.backSpace()
      page.type('i.')
    }
  },
}
