import { printable, quote, type SourceFile } from '@nandpack/core'
import { cellWidth } from './columns.ts'
import type { Column } from './syntax.ts'
import type { CellDifference, Mismatch } from './types.ts'

/** `*` stands for any one character. */
export function matches(expected: string, actual: string): boolean {
  if (expected === actual) return true
  if (expected.length !== actual.length) return false
  for (let index = 0; index < actual.length; index++) {
    if (expected[index] !== '*' && expected[index] !== actual[index]) return false
  }
  return true
}

/** Cuts by width where it can, since a `*` may stand where a `|` would. */
function cellsOf(line: string, columns: Column[], byWidth: boolean): string[] {
  if (!byWidth) return line.trim().split('|').slice(1, -1)
  let end = 0
  return columns.map((column) => {
    const start = end + 1
    end = start + cellWidth(column)
    return line.slice(start, end)
  })
}

function differences(expected: string, actual: string, columns: Column[]): CellDifference[] {
  const byBars = cellsOf(expected, columns, false)
  const fitsBars = byBars.length === columns.length
  if (!fitsBars && expected.length !== actual.length) return []
  const wanted = fitsBars ? byBars : cellsOf(expected, columns, true)
  return cellsOf(actual, columns, true).flatMap((cell, index) => {
    const texts = { expected: wanted[index].trim(), actual: cell.trim() }
    if (matches(wanted[index], cell) || texts.expected === texts.actual) return []
    return { column: columns[index].variable, ...texts }
  })
}

/** A comparison file, read a line at a time as the script writes its output. */
export class Comparison {
  readonly #file: string
  readonly #lines: string[]
  #next = 0

  constructor({ name, text }: SourceFile) {
    this.#file = name
    // Every row begins and ends with `|`, so blanks around it can mean nothing.
    this.#lines = text
      .trimEnd()
      .split('\n')
      .map((line) => line.trim())
    if (this.#lines.at(-1) === '') this.#lines.pop()
  }

  compare(actual: string, columns: Column[]): Mismatch | undefined {
    const expected = this.#lines.at(this.#next++)
    const place = { file: this.#file, line: this.#next }
    if (expected === undefined) return { ...place, actual, cells: [] }
    if (matches(expected, actual)) return undefined
    return { ...place, expected, actual, cells: differences(expected, actual, columns) }
  }

  isNext(line: string): boolean {
    return matches(this.#lines.at(this.#next) ?? '', line)
  }

  leftOver(): Mismatch | undefined {
    const expected = this.#lines.at(this.#next)
    if (expected === undefined) return undefined
    return { file: this.#file, line: this.#next + 1, expected, cells: [] }
  }
}

const CELLS_SHOWN = 3

export function describeMismatch({ file, line, expected, actual, cells }: Mismatch): string {
  const place = `line ${line} of ${printable(file)}`
  if (expected === undefined) return `The output goes on past the end: there is no ${place}`
  if (actual === undefined) return `The script ended without the output for ${place}`
  if (cells.length > 0) {
    const shown = cells
      .slice(0, CELLS_SHOWN)
      .map((cell) => printable(`${cell.column} is ${cell.actual}, expected ${cell.expected}`))
    if (cells.length > CELLS_SHOWN) shown.push(`and ${cells.length - CELLS_SHOWN} more`)
    return `Comparison failure at ${place}: ${shown.join('; ')}`
  }
  return `Comparison failure at ${place}: ${describeLayout(expected, actual)}`
}

function describeLayout(expected: string, actual: string): string {
  if (expected === '') return 'that line is blank'
  const squeeze = (line: string): string => line.replace(/\s/g, '')
  return squeeze(expected) === squeeze(actual)
    ? 'only the spacing differs, and every space counts'
    : `${quote(expected)} does not have the columns of the script's \`output-list\``
}
