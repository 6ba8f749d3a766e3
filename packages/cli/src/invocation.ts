import { parseArgs } from 'node:util'
import { OPTION_VALUES, type Options, quote, suggest } from '@nandpack/core'
import {
  type COMMANDS,
  type Command,
  type CommandName,
  type Flag,
  SHARED_FLAGS,
} from './commands.ts'
import { UsageError } from './errors.ts'

type FlagTable = typeof SHARED_FLAGS | (typeof COMMANDS)[CommandName]['flags']
type NamesIn<Table> = Table extends unknown ? keyof Table : never
type ValueOf<Of> = Of extends { type: 'boolean' }
  ? boolean
  : Of extends { multiple: true }
    ? string[]
    : string

/** The values of the flags in commands.ts. */
export type Flags = Options & {
  [Name in Exclude<NamesIn<FlagTable>, keyof Options>]?: ValueOf<
    Extract<FlagTable, Record<Name, Flag>>[Name]
  >
}

export interface Invocation {
  paths: string[]
  flags: Flags
  /** The flags that are the compiler's options. */
  options: Options
  /** The flags that have a value, in the order in which they were given. */
  sequence: { name: string; value: string }[]
}

export const withRemedy = (message: string, remedy?: string): string =>
  remedy ? `${message}. ${remedy}` : message

export function parseInvocation(command: Command, args: string[]): Invocation {
  const known = { ...command.flags, ...SHARED_FLAGS }
  // Not strict, because the checks below word their refusals for people who don't know Node.
  const parsed = parseArgs({ args, options: known, strict: false, tokens: true })
  const sequence: Invocation['sequence'] = []
  for (const token of parsed.tokens) {
    if (token.kind !== 'option') continue
    checkFlag(token, known)
    if (token.value !== undefined) sequence.push({ name: token.name, value: token.value })
  }
  const [usage, fewest, most] = command.paths
  const paths = parsed.positionals
  if (paths.length < fewest) throw new UsageError(`Expected ${usage}`)
  if (most === 0 && paths.length > 0) throw new UsageError(`Unexpected ${quote(paths[0])}`)
  if (paths.length > most) throw new UsageError(`Expected ${usage}, not also ${quote(paths[most])}`)
  const flags = parsed.values as Flags
  if (flags.prebuilt && flags['from-sources']) {
    throw new UsageError('Give --prebuilt or --from-sources, or neither to run both')
  }
  const { optimize, bootstrap, os, prefer = flags.prebuilt ? 'vm' : undefined, strict } = flags
  return { paths, flags, options: { optimize, bootstrap, os, prefer, strict }, sequence }
}

interface FlagToken {
  name: string
  rawName: string
  value?: string
  inlineValue?: boolean
}

function checkFlag(token: FlagToken, known: Record<string, Flag>): void {
  const { name, rawName, value, inlineValue } = token
  if (!Object.hasOwn(known, name)) {
    const spellings = Object.keys(known).map((flag) => `--${flag}`)
    const nearest = name.length > 1 ? suggest(rawName, spellings) : undefined
    throw new UsageError(withRemedy(`Unknown option ${quote(rawName)}`, nearest))
  }
  if (known[name].type === 'boolean') {
    if (value !== undefined) throw new UsageError(`${rawName} takes no value`)
  } else if (!value || (!inlineValue && value.startsWith('--'))) {
    throw new UsageError(`${rawName} needs a value: ${known[name].value}`)
  } else if (name in OPTION_VALUES) {
    const values: readonly string[] = OPTION_VALUES[name as keyof typeof OPTION_VALUES]
    if (values.includes(value)) return
    throw new UsageError(`${rawName} must be one of ${values.join(', ')}, not ${quote(value)}`)
  }
}
