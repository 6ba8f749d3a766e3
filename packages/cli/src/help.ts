import { COMMANDS, type Command, type Flag, SHARED_FLAGS } from './commands.ts'
import { colors } from './terminal.ts'

const TERM_WIDTH = 24

const PATHS = 'A PATH is a folder of .vm, .jack or .nut files, or one such file, .asm or .hack.'

function section(title: string, lines: string[]): string {
  return lines.length ? [colors.bold(title), ...lines.map((line) => `  ${line}`)].join('\n') : ''
}

function entry(term: string, meaning: string): string {
  const gap = TERM_WIDTH - term.length
  return colors.cyan(term) + (gap > 1 ? ' '.repeat(gap) : '\n'.padEnd(TERM_WIDTH + 3)) + meaning
}

function flagEntries(flags: Record<string, Flag>): string[] {
  return Object.entries(flags).map(([name, { short, value, multiple, help }]) => {
    const term = [short && `-${short},`, `--${name}`, value].filter(Boolean).join(' ')
    return entry(term, multiple ? `${help} (repeatable)` : help)
  })
}

export function generalHelp(): string {
  const commands = Object.entries(COMMANDS).map(([name, { paths, summary }]) =>
    entry(`${name} ${paths[0]}`, summary),
  )
  return [
    'Build, test and run Nand to Tetris programs.',
    `${colors.bold('Usage:')} nandpack COMMAND [options]`,
    section('Commands:', commands),
    PATHS,
    'Run `nandpack COMMAND --help` for its options, or `nandpack --version`.',
  ].join('\n\n')
}

export function commandHelp(name: string, { summary, paths, flags, examples }: Command): string {
  return [
    `${summary}.`,
    `${colors.bold('Usage:')} nandpack ${name} ${paths[0]} [options]`,
    section('Options:', flagEntries(flags)),
    section('Options of every command:', flagEntries(SHARED_FLAGS)),
    section(
      'Examples:',
      examples.map((example) => `nandpack ${example}`),
    ),
  ]
    .filter(Boolean)
    .join('\n\n')
}
