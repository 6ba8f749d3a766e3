import { MAX_COLUMN_WIDTH } from './limits.ts'
import type { Column } from './syntax.ts'

const COLUMN = /^([^%]+)(?:%([BDXS])(\d+)\.(\d+)\.(\d+))?$/

export function parseColumn(text: string): Column | undefined {
  const match = COLUMN.exec(text)
  if (!match) return undefined
  const [, variable, format = 'B', ...sizes] = match
  const [left, width, right] = sizes.map((size = '1') => Number(size))
  if (width < 1 || Math.max(left, width, right) > MAX_COLUMN_WIDTH) return undefined
  const column = { variable, format: format as Column['format'], left, width, right }
  return match[2] ? column : { ...column, isBare: true }
}

export const cellWidth = ({ left, width, right }: Column): number => left + width + right

export function formatHeading(column: Column): string {
  const width = cellWidth(column)
  const name = column.variable.slice(0, width)
  return name.padStart((width + name.length) >> 1).padEnd(width)
}

function spell(value: number | string, format: Column['format']): string {
  if (typeof value === 'string' || format === 'D' || format === 'S') return String(value)
  const [radix, digits] = format === 'B' ? [2, 16] : [16, 4]
  return (value & 0xffff).toString(radix).padStart(digits, '0')
}

export function formatCell(column: Column, value: number | string): string {
  const { format, left, width, right } = column
  const text = spell(value, format).slice(-width)
  const aligned = format === 'S' ? text.padEnd(width) : text.padStart(width)
  return ' '.repeat(left) + aligned + ' '.repeat(right)
}

export const formatRow = (cells: string[]): string => `|${cells.join('|')}|`
