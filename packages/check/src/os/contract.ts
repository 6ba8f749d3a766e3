import type { Random } from '../tool/random.ts'
import type { Bench } from './bench.ts'

/** Tries one function, on a machine that has just started. It throws a `Breach`, or may give advice. */
export type Clause =
  ((bench: Bench, random: Random) => void) | ((bench: Bench, random: Random) => string | undefined)

/** What the book promises of a class: a clause for each function. */
export type Contract = Record<string, Clause>

export type OsMistake =
  | 'os-does-not-compile'
  | 'os-missing'
  | 'os-wrong-result'
  | 'os-wrong-screen'
  | 'os-heap'
  | 'os-fault'
  | 'os-hung'
  | 'os-slow'
  | 'os-start-up'

/** Ends a clause at the first thing that is wrong. */
export class Breach {
  readonly mistake: OsMistake
  readonly message: string
  /** In the class under test, where it is known better than "in this function". */
  readonly line?: number

  constructor(mistake: OsMistake, message: string, line?: number) {
    this.mistake = mistake
    this.message = message
    this.line = line
  }
}

/** `what` is a call, or something else that has a value. */
export function expectValue(what: string, actual: unknown, expected: unknown): void {
  if (actual === expected) return
  const [got, wanted] = [actual, expected].map((value) =>
    JSON.stringify(value).replace(/[^ -~]/g, (character) => `<${character.charCodeAt(0)}>`),
  )
  throw new Breach('os-wrong-result', `${what} gives ${got}, expected ${wanted}`)
}

/** A call as Jack writes it, for a message. */
export const callText = (name: string, ...args: (number | string | boolean)[]): string =>
  `\`${name}(${args.map((value) => JSON.stringify(value)).join(', ')})\``
