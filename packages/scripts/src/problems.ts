import { isProgramFile } from '@nandpack/compiler'
import { error, extensionOf, grouped, type Problem, quote, suggest } from '@nandpack/core'
import { MAX_COLUMN_WIDTH } from './limits.ts'

export const unclosedString = (): Problem =>
  error('script-unclosed-string', 'This string does not end on its line', 'Close it with `"`.')

export const unexpected = (found: string | undefined, wanted: string): Problem =>
  error(
    'script-syntax',
    `Expected ${wanted}, not ${found === undefined ? 'the end of the file' : quote(found)}`,
  )

export const unclosedBlock = (): Problem =>
  error('script-syntax', 'This block never ends', 'Close it with `}`.')

export const unknownCommand = (word: string, known: Iterable<string>): Problem =>
  error('script-unknown-command', `${quote(word)} is not a script command`, suggest(word, known))

export const badColumn = (word: string): Problem =>
  error(
    'script-bad-column',
    `${quote(word)} is not a column`,
    `Write \`RAM[0]%D1.6.1\`: B, D, X or S, then left padding, width and right padding, each at most ${MAX_COLUMN_WIDTH}.`,
  )

export const badValue = (word: string): Problem =>
  error(
    'script-bad-value',
    `${quote(word)} is not a 16-bit value`,
    'Write a whole number from -32768 to 65535, or one such as `%XFF` or `%B101`.',
  )

export const noColumns = (): Problem =>
  error('script-no-columns', '`output` needs an `output-list` before it')

export const mixedMachines = (): Problem =>
  error('script-mixed-machines', 'A script has `ticktock` or `vmstep`, not both')

export const onlyForChips = (): Problem =>
  error(
    'script-mixed-machines',
    'This command is for a chip, and the script runs a program',
    'Step a program with `ticktock` or `vmstep`.',
  )

export const notForChips = (): Problem =>
  error(
    'script-mixed-machines',
    'This command is for a program, and the script tests a chip',
    'Write `tick, tock` for a cycle of the clock.',
  )

export const unknownVariable = (name: string, known: string[]): Problem =>
  error(
    'script-unknown-variable',
    `${quote(name)} is not a variable of this machine`,
    `The variables are ${known.join(', ')}.`,
  )

export const badAddress = (name: string, address: number, last: number): Problem =>
  error('script-bad-address', `${quote(name)} is at address ${address}, outside 0 to ${last}`)

export const readOnly = (name: string): Problem =>
  error('script-read-only', `${quote(name)} cannot be set`)

export const badComparison = (left: string, right: string): Problem =>
  error(
    'script-bad-comparison',
    `${quote(left)} cannot be compared with ${quote(right)} in this way`,
    'Text can only be compared with text, by `=` or `<>`. Is a variable misspelt?',
  )

/** A file of another kind is no remedy, unless it is the extension that is misspelt. */
export function missingFile(name: string, known: string[]): Problem {
  const isAlike = (file: string): boolean => extensionOf(file) === extensionOf(name)
  const candidates = isProgramFile(name) ? known.filter(isAlike) : known
  return error('script-missing-file', `There is no file ${quote(name)}`, suggest(name, candidates))
}

export const ambiguousFile = (name: string, matches: string[]): Problem =>
  error('script-ambiguous-file', `${quote(name)} could be ${matches.map(quote).join(' or ')}`)

export const nothingLoaded = (): Problem =>
  error('script-nothing-loaded', 'No program has been loaded yet', 'Move `load` above this.')

export const overLimit = (limit: number, what: string): Problem =>
  error(
    'script-limit',
    `The script is over the limit of ${grouped(limit)} ${what}`,
    'Does it have a loop that never ends?',
  )

export const notPrebuilt = (vm: string, source: string): Problem =>
  error(
    'script-missing-file',
    `There is no file ${quote(vm)}, and a prebuilt run does not compile ${quote(source)}`,
    'Run your compiler first, or leave out `prebuilt`.',
  )
