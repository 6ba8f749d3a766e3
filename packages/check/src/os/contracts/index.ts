import type { Contract } from '../contract.ts'
import { ARRAY } from './array.ts'
import { KEYBOARD } from './keyboard.ts'
import { MATH } from './math.ts'
import { MEMORY } from './memory.ts'
import { OUTPUT } from './output.ts'
import { SCREEN_CLASS } from './screen.ts'
import { STRING } from './string.ts'
import { SYS } from './sys.ts'

/** Within a class, a function comes after those that it usually builds on. */
export const CONTRACTS: Record<string, Contract> = {
  Math: MATH,
  Memory: MEMORY,
  Array: ARRAY,
  String: STRING,
  Screen: SCREEN_CLASS,
  Output: OUTPUT,
  Keyboard: KEYBOARD,
  Sys: SYS,
}

export const isOsClass = (name: string): boolean => Object.hasOwn(CONTRACTS, name)

/** Whether the book's API has a function of this full name. */
export function isInApi(name: string): boolean {
  const [className, member] = name.split('.')
  return isOsClass(className) && (member === 'init' || Object.hasOwn(CONTRACTS[className], member))
}
