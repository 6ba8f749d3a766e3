/** Why a chip fails, in terms of its own pins and parts. */
import { CompileError, quote } from '@nandpack/core'
import {
  type Chip,
  compareWithBuiltIn,
  feedersOf,
  formatBits,
  isStub,
  maskOf,
  type Pin,
  type RunningChip,
  topOf,
} from '@nandpack/hdl'
import type { Folder } from '../folder.ts'
import type { Column } from '../syntax.ts'
import type { CellDifference, Mismatch, Verdict } from '../types.ts'
import { openChip } from './open-chip.ts'

const WIRES_SHOWN = 8
const PINS_EXPLAINED = 3

export const stubVerdict = (chip: Chip): Verdict => ({
  status: 'failed',
  message: `${quote(topOf(chip).file ?? chip.name)} has no parts yet`,
})

export const bitsOf = (value: number, width: number): string =>
  ((value & maskOf(width)) >>> 0).toString(2).padStart(width, '0')

/** The inputs of a failed row, its wrong bits, and what lies behind those. */
export function explainRow(running: RunningChip, { cells }: Mismatch, columns: Column[]): string[] {
  const { chip, wires } = running
  const formatOf = (name: string): Column['format'] | undefined =>
    columns.find(({ variable }) => variable === name)?.format
  const wrong = cells.flatMap((cell) => {
    const pin = [...chip.outputs, ...wires].find(({ name }) => name === cell.column)
    const mask = pin && wrongBits(cell, formatOf(pin.name)) & maskOf(pin.width)
    return pin && mask ? { pin, mask, isDecimal: formatOf(pin.name) === 'D' } : []
  })
  const listed = (pins: Pin[], isDecimal: (name: string) => boolean): string =>
    pins
      .map(({ name, width }) => {
        const value = running.get(name)
        return `${name}=${isDecimal(name) ? value : bitsOf(value, width)}`
      })
      .join(', ')
  const inputs = listed(chip.inputs, (name) => formatOf(name) === 'D')
  return [
    ...(inputs ? [`Inputs: ${inputs}.`] : []),
    ...wrong.slice(0, PINS_EXPLAINED).flatMap(({ pin, mask, isDecimal }) => {
      const { wires } = feedersOf(chip, pin.name, mask)
      const rest = wires.length - WIRES_SHOWN
      const fed = listed(wires.slice(0, WIRES_SHOWN), () => isDecimal)
      const behind = `  Fed by ${fed}${rest > 0 ? ` and ${rest} more` : ''}.`
      return [describeWrongBits(chip, pin, mask), ...(fed ? [behind] : [])]
    }),
  ]
}

export function describeWrongBits(chip: Chip, pin: Pin, mask: number): string {
  const { parts } = feedersOf(chip, pin.name, mask)
  const named = parts
    .toSorted((a, b) => a.line - b.line)
    .slice(0, PINS_EXPLAINED)
    .map(({ name, line }) => `${quote(name)} on line ${line}`)
  const more = parts.length > PINS_EXPLAINED ? ` and ${parts.length - PINS_EXPLAINED} more` : ''
  const source = parts.length > 0 ? `from ${named.join(', ')}${more}` : 'which nothing drives'
  return `Wrong: ${formatBits(pin, mask)}, ${source}.`
}

function wrongBits({ expected, actual }: CellDifference, format: Column['format'] = 'B'): number {
  const radix = { B: 2, X: 16, D: 10, S: 10 }[format]
  // A `*` accepts the digit that is there.
  const wanted = expected.replace(/\*/g, (_, index) => actual[index] ?? '0')
  const [want, have] = [wanted, actual].map((text) => Number.parseInt(text, radix))
  return Number.isNaN(want) ? 0 : want ^ have
}

/** The first part, from the simplest up, that is empty or is itself wrong. */
export function suspectParts(chip: Chip, folder: Folder): string[] {
  for (const design of chip.designs.slice(0, -1)) {
    if (!design.file) continue
    const file = quote(design.file)
    if (isStub(design)) {
      return [`The part ${file} has no parts yet, so its outputs are always 0. Finish it first.`]
    }
    const part = openChip(folder, design.file)
    const comparison = part instanceof CompileError ? undefined : compareWithBuiltIn(part)
    if (comparison?.difference)
      return [`The part ${file} differs from the built-in chip. Mend it first.`]
    if (comparison?.postponed) return [`The part ${file} does not drive its flags yet.`]
  }
  return []
}
