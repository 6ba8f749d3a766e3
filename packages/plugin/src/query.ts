import { badOption, OPTION_VALUES, type Options, type Problem, quote } from '@nandpack/core'
import { unknownOption } from './problems.ts'

/** What an import's query may set. */
export type ImportOptions = Options & { sources?: boolean }

/** These are on as `?name` or `?name=true`, and off as `?name=false`. */
const SWITCHES = ['strict', 'sources']
const NAMES = [...Object.keys(OPTION_VALUES), 'os', ...SWITCHES]

export function optionsIn(query: URLSearchParams): ImportOptions {
  return Object.fromEntries(
    Array.from(query, ([name, value]) => [
      name,
      SWITCHES.includes(name) ? value !== 'false' : value,
    ]),
  )
}

/** The compiler checks the values of the options that are not switches. */
export function mistakeIn(query: URLSearchParams): Problem | undefined {
  for (const [name, value] of query) {
    if (!NAMES.includes(name)) return unknownOption(name, NAMES)
    if (SWITCHES.includes(name) && !['', 'true', 'false'].includes(value)) {
      return badOption(`\`${name}\` must be true or false, not ${quote(value)}`)
    }
  }
  return undefined
}
