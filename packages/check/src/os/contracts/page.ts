import { KBD, SCREEN } from '@nandpack/core'
import { TEXT_GRID } from '@nandpack/os'
import type { Bench } from '../bench.ts'
import { Breach, callText } from '../contract.ts'

const { rows, columns, cellHeight } = TEXT_GRID
/** Rows of pixels that the 23 rows of text leave over. The book does not say where they lie. */
const SPARE_ROWS = 256 - rows * cellHeight

export const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index))

/** The class's own font, as it prints at the top left. */
export interface Font {
  top: number
  /** For each character, a byte for each row of its cell. */
  glyphs: Map<string, number[]>
}

const bytesAt = (ram: Int32Array, y: number, column: number, count: number): number[] =>
  Array.from(
    { length: count },
    (_, row) => (ram[SCREEN + (y + row) * 32 + (column >> 1)] >> ((column & 1) * 8)) & 255,
  )

export function learnFont(bench: Bench): Font {
  const drawn = PRINTABLE.map((character) => {
    bench.restart()
    bench.call('Output.printChar', [character.charCodeAt(0)])
    return bytesAt(bench.ram, 0, 0, cellHeight + SPARE_ROWS)
  })
  bench.restart()
  const inked = drawn[0].map((_, y) => drawn.some((bytes) => bytes[y] !== 0))
  const top = Math.min(Math.max(inked.indexOf(true), 0), SPARE_ROWS)
  const cells = drawn.map((bytes) => bytes.slice(top, top + cellHeight))
  return { top, glyphs: new Map(PRINTABLE.map((character, index) => [character, cells[index]])) }
}

/** What the screen should show, cell by cell. Each method makes a call, and checks the screen. */
export class Page {
  readonly font: Font
  readonly #bench: Bench
  /** Undefined where the book leaves it open. */
  readonly #cells: (string | undefined)[] = new Array(rows * columns)
  readonly #history: string[] = []
  #cursor = 0

  constructor(bench: Bench) {
    this.#bench = bench
    this.font = learnFont(bench)
    this.clear()
  }

  clear(): void {
    this.#bench.restart()
    this.#cells.fill(' ')
    this.#cursor = 0
    this.#history.length = 0
  }

  /** Puts the cursor back at the top left without `moveCursor`, which is judged by itself. */
  startOver(): void {
    const screen = this.#bench.ram.slice(SCREEN, KBD)
    const cells = this.#cells.with(this.#cursor, undefined)
    this.clear()
    this.#bench.ram.set(screen, SCREEN)
    Object.assign(this.#cells, cells)
  }

  moveCursor(row: number, column: number): void {
    this.#cursor = row * columns + column
    const old = this.#cells[this.#cursor]
    this.#cells[this.#cursor] = undefined
    this.#call('moveCursor', [row, column])
    if (old && old !== ' ' && this.shows(row, column, old)) throw this.#wrong(this.#cursor, ' ')
  }

  /** `printChar`, unless another function and its argument are given. */
  print(
    text: string,
    name = 'printChar',
    word = text.charCodeAt(0),
    shown: number | string = word,
  ) {
    const old = this.#cells[this.#cursor]
    for (const character of text) this.#cells[this.#cursor++] = character
    this.#call(name, [word], [shown], old && old !== ' ' ? ` over "${old}"` : '')
  }

  type(text: string): void {
    for (const character of text) this.print(character)
  }

  println(): void {
    this.#cursor += columns - (this.#cursor % columns)
    this.#call('println', [])
  }

  /** The first edition only moves the cursor, and the course's OS erases too. */
  backSpace(): void {
    this.#cells[--this.#cursor] = undefined
    this.#call('backSpace', [])
  }

  shows(row: number, column: number, character: string): boolean {
    const { ram } = this.#bench
    const first = SCREEN + (this.font.top + row * cellHeight) * 32 + (column >> 1)
    const glyph = this.font.glyphs.get(character) as number[]
    return glyph.every((byte, y) => ((ram[first + y * 32] >> ((column & 1) * 8)) & 255) === byte)
  }

  #call(name: string, args: number[], shown: (number | string)[] = args, where = ''): void {
    this.#history.push(callText(name, ...shown) + where)
    this.#bench.call(`Output.${name}`, args, { text: callText(`Output.${name}`, ...shown) })
    // The cursor may be drawn, or its cell erased.
    if (this.#cells[this.#cursor] !== ' ') this.#cells[this.#cursor] = undefined
    for (const [cell, expected] of this.#cells.entries()) {
      if (expected === undefined || cell === this.#cursor) continue
      if (!this.shows(Math.floor(cell / columns), cell % columns, expected)) {
        throw this.#wrong(cell, expected)
      }
    }
  }

  #wrong(cell: number, expected: string): Breach {
    const [row, column] = [Math.floor(cell / columns), cell % columns]
    const actual = PRINTABLE.find((character) => this.shows(row, column, character))
    const named = (character: string): string =>
      character === ' ' ? 'nothing' : JSON.stringify(character)
    const calls = [...(this.#history.length > 3 ? ['…'] : []), ...this.#history.slice(-3)].join(
      ', ',
    )
    const found = actual === undefined ? 'pixels that are no character' : named(actual)
    return new Breach(
      'os-wrong-screen',
      `After ${calls}, row ${row}, column ${column} shows ${found}, expected ${named(expected)}`,
    )
  }
}
