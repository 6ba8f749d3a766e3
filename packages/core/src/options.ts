import { CompileError, quote } from './diagnostic.ts'
import { badOption } from './problems.ts'
import { diagnoseFile } from './reporter.ts'

/** The values of each option that has a fixed set. */
export const OPTION_VALUES = {
  optimize: ['standard', 'none', 'speed', 'size'],
  bootstrap: ['auto', 'call', 'jump', 'none'],
  prefer: ['jack', 'vm'],
} as const

export type Mode = (typeof OPTION_VALUES.optimize)[number]
export type Bootstrap = (typeof OPTION_VALUES.bootstrap)[number]

/** The same in the plugin, `compile`, an import's query and the CLI's flags. */
export interface Options {
  /** Default `standard`. */
  optimize?: Mode
  /** Default `auto`: a full call of `Sys.init` exactly when there is one. */
  bootstrap?: Bootstrap
  /** `bundled` (the default), `none`, or a folder of OS classes. */
  os?: 'bundled' | 'none' | (string & {})
  /** Which of `X.jack` and `X.vm` to take where they differ. */
  prefer?: (typeof OPTION_VALUES.prefer)[number]
  /** Refuse what the course's own tools refuse. */
  strict?: boolean
}

export type ResolvedOptions = Options &
  Required<Pick<Options, 'optimize' | 'bootstrap' | 'os'>> & {
    /** The OS class that the folder tests, such as `Math` for `MathTest`, unless `os` was given. */
    underTest?: string
  }

/** Fills in the defaults. Values come from queries and flags too, so it checks them. */
export function resolveOptions(options: Options = {}): ResolvedOptions {
  for (const [name, values] of Object.entries<readonly string[]>(OPTION_VALUES)) {
    const value = options[name as keyof typeof OPTION_VALUES]
    if (value === undefined || values.includes(value)) continue
    const message = `\`${name}\` must be one of ${values.join(', ')}, not ${quote(String(value))}`
    throw new CompileError([diagnoseFile(badOption(message), 'options')])
  }
  const { optimize = 'standard', bootstrap = 'auto', os = 'bundled', prefer, strict } = options
  return { optimize, bootstrap, os, ...(prefer && { prefer }), ...(strict && { strict }) }
}
