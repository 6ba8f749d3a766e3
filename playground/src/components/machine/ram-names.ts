import { HEAP_BASE, KBD, PREDEFINED_SYMBOLS, quote, TEMP, TEMP_COUNT } from '@nandpack/core'
import { Refusal } from '../../refusal.ts'
import type { MachineView } from '../../worker/machine-view.ts'

/** What each cell of RAM is at this moment, as far as that is known. */
export function ramNames({ statics, frames }: MachineView): Map<number, string> {
  const names = new Map<number, string>()
  for (const [name, address] of PREDEFINED_SYMBOLS)
    if (!names.has(address)) names.set(address, name)
  if (frames.length > 0) {
    for (let index = 0; index < TEMP_COUNT; index++) names.set(TEMP + index, `temp ${index}`)
    names.set(HEAP_BASE, 'heap')
  }
  for (const { name, address } of statics) names.set(address, name)
  for (const frame of frames.toReversed()) {
    for (const { name, address } of [...frame.arguments, ...frame.locals]) {
      names.set(address, `${name} · ${frame.function}`)
    }
    for (const { name, address } of frame.fields) names.set(address, name)
  }
  return names
}

/** Reads an address, or a name from the list. Undefined for any other name. Throws `Refusal`. */
export function parseAddress(text: string, names: Map<number, string>): number | undefined {
  const named = PREDEFINED_SYMBOLS.get(text.toUpperCase())
  const address = [...names].find(([, name]) => name === text)?.[0] ?? named ?? Number(text)
  if (Number.isNaN(address)) return undefined
  if (Number.isInteger(address) && address >= 0 && address <= KBD) return address
  throw new Refusal(
    `RAM has no cell ${quote(text)}. Give a number from 0 to ${KBD}, or a name such as SCREEN.`,
  )
}

/** Throws `Refusal`. */
export function parseWord(text: string): number {
  const value = Number(text)
  if (Number.isInteger(value) && value >= -0x8000 && value <= 0xffff) return value
  throw new Refusal('A word is a whole number from -32768 to 65535, such as 42, 0x2A or 0b101010.')
}

export function formatWord(value: number, radix: number): string {
  if (radix === 10) return String(value)
  const digits = (value & 0xffff).toString(radix).toUpperCase()
  return radix === 16 ? `0x${digits.padStart(4, '0')}` : `0b${digits.padStart(16, '0')}`
}
