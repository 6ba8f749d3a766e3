import { SCREEN_HEIGHT, SCREEN_WIDTH } from '@nandpack/core'
import { requireMachine, type Verdict, withFault } from './verdict.ts'

/** Rows of `#` and `.`: an array, or one string in which white space parts them. */
export type Picture = string | readonly string[]

export function toShowPicture(received: unknown, picture: Picture, at = { x: 0, y: 0 }): Verdict {
  const machine = requireMachine(received)
  const rows = typeof picture === 'string' ? picture.trim().split(/\s+/) : picture
  if (rows.length === 0 || !rows.every((row) => /^[#.]+$/.test(row))) {
    throw new TypeError('A picture is rows of `#` for black and `.` for white')
  }
  const { x, y } = at
  const fits = (start: number, size: number, most: number): boolean =>
    Number.isInteger(start) && start >= 0 && start + size <= most
  if (!fits(y, rows.length, SCREEN_HEIGHT) || rows.some((r) => !fits(x, r.length, SCREEN_WIDTH))) {
    throw new RangeError(`At (${x}, ${y}) the picture does not fit the screen`)
  }

  const pixels = machine.pixels()
  const drawn = rows.map((row, offset) => {
    const start = (y + offset) * SCREEN_WIDTH + x
    return Array.from(pixels.subarray(start, start + row.length), (bit) => '.#'[bit]).join('')
  })
  const wrongRow = rows.findIndex((row, offset) => row !== drawn[offset])
  const message = (): string => {
    if (wrongRow < 0) return `Expected the screen not to show this picture at (${x}, ${y})`
    const column = [...rows[wrongRow]].findIndex((pixel, index) => pixel !== drawn[wrongRow][index])
    const first = `(${x + column}, ${y + wrongRow})`
    return withFault(machine, `The screen differs from the picture, first at pixel ${first}`)
  }
  return { pass: wrongRow < 0, message, expected: rows.join('\n'), actual: drawn.join('\n') }
}
