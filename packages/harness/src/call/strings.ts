import { compileLibrary } from '@nandpack/compiler'
import type { Program } from '@nandpack/core'
import { Library } from './library.ts'

const LONGEST_TEXT = 1000
const CYCLES_PER_CALL = 100_000

/**
 * A string's characters, as the program's own `String` gives them, on a copy of RAM. Undefined where
 * that class fails on it. A text that is cut short ends in an ellipsis.
 */
export function readString(program: Program, ram: Int32Array, string: number): string | undefined {
  try {
    const library = new Library(compileLibrary(program, 'String.charAt'))
    library.ram.set(ram)
    const length = library.invoke('String.length', [string], CYCLES_PER_CALL)
    if (length < 0) return undefined
    const codes = Array.from({ length: Math.min(length, LONGEST_TEXT) }, (_, index) =>
      library.invoke('String.charAt', [string, index], CYCLES_PER_CALL),
    )
    return String.fromCharCode(...codes) + (length > LONGEST_TEXT ? '…' : '')
  } catch {
    return undefined
  }
}
