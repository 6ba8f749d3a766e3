import {
  KBD,
  PREDEFINED_SYMBOLS,
  type Program,
  quote,
  STATIC_BASE,
  stemOf,
  suggest,
} from '@nandpack/core'
import { completeName } from './short-names.ts'

/** The RAM address of a predefined symbol, a static or an assembly program's variable. */
export function dataAddress(program: Program, symbol: string): number | undefined {
  if (program.dataSymbols.includes(symbol)) return program.symbols[symbol]
  if (PREDEFINED_SYMBOLS.has(symbol)) return PREDEFINED_SYMBOLS.get(symbol)
  const statics = staticsByName(program)
  return statics.get(completeName(symbol, statics.keys()) ?? symbol)
}

/** Addresses by name: `Game.score` where the source has names, else `Game.0`, or assembly's own. */
export function staticsByName(program: Program): Map<string, number> {
  const { statics, classes, sourceMap, dataSymbols, symbols } = program
  if (!statics) return new Map(dataSymbols.map((name) => [name, symbols[name]]))
  return new Map(
    statics
      .map(({ file, index }, order) => ({ file, index, address: STATIC_BASE + order }))
      .sort((a, b) => a.file - b.file || a.index - b.index)
      .map(({ file, index, address }) => {
        const name = classes?.[file].statics?.[index].name ?? index
        return [`${stemOf(sourceMap.files[file])}.${name}`, address]
      }),
  )
}

export function checkAddress(address: number): number {
  if (Number.isInteger(address) && address >= 0 && address <= KBD) return address
  throw new RangeError(`RAM has addresses from 0 to ${KBD}, not ${address}`)
}

export function unknownSymbol(program: Program, symbol: string): RangeError {
  const known = staticsByName(program).keys()
  const remedy = suggest(symbol, [...known, ...PREDEFINED_SYMBOLS.keys()]) ?? ''
  return new RangeError(`The program has no variable ${quote(symbol)}. ${remedy}`.trim())
}

/** Signed or unsigned. */
export const isWord = (value: number): boolean =>
  Number.isInteger(value) && value >= -0x8000 && value <= 0xffff

export function checkWord(value: number): number {
  if (isWord(value)) return value
  throw new RangeError(`A word is a whole number from -32768 to 65535, not ${value}`)
}
