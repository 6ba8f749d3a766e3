import { toWord } from '@nandpack/core'

const NUMBER = /^(?:(?:%D)?([-+]?\d+)|%X([\da-fA-F]+)|%B([01]+))$/

/** `-5`, `%D-5`, `%XFFFB` or `%B101`. Hex and binary spell a word's bits, so `%XFFFF` is -1. */
export function parseNumber(text: string): number | undefined {
  const match = NUMBER.exec(text)
  if (!match) return undefined
  const [, decimal, hex, binary] = match
  if (decimal) return Number(decimal)
  const bits = hex ? Number.parseInt(hex, 16) : Number.parseInt(binary, 2)
  return bits <= 0xffff ? toWord(bits) : bits
}
