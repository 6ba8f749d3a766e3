import { OPTION_VALUES } from '@nandpack/core'

export interface Flag {
  type: 'string' | 'boolean'
  short?: string
  multiple?: boolean
  /** How the help names its value. */
  value?: string
  help: string
}

export interface Command {
  summary: string
  /** How the help shows the paths, and the fewest and most that it takes. */
  paths: [usage: string, fewest: number, most: number]
  flags: Record<string, Flag>
  examples: string[]
}

type FlagOf<Type extends Flag['type']> = Flag & { type: Type }

const toggle = (help: string): FlagOf<'boolean'> => ({ type: 'boolean', help })
const text = (value: string, help: string): FlagOf<'string'> => ({ type: 'string', value, help })
const list = (value: string, help: string): FlagOf<'string'> & { multiple: true } => ({
  ...text(value, help),
  multiple: true,
})
const oneOf = (values: readonly string[]): string => values.join('|')

export const SHARED_FLAGS = {
  optimize: text(oneOf(OPTION_VALUES.optimize), 'What to optimize for (default: standard)'),
  bootstrap: text(oneOf(OPTION_VALUES.bootstrap), 'How Sys.init is entered (default: auto)'),
  os: text('bundled|none|DIR', 'Where missing OS classes come from (default: bundled)'),
  prefer: text(oneOf(OPTION_VALUES.prefer), 'Which of X.jack and X.vm to take where they differ'),
  strict: toggle("Refuse what the course's own tools refuse"),
  'cache-dir': text('DIR', 'Where to keep the cache'),
  'no-cache': toggle('Neither read nor write the cache on disk'),
  json: toggle('Print one line of JSON for each result'),
  help: { ...toggle('Show this help'), short: 'h' },
} satisfies Record<string, Flag>

const RUN_ONLY = {
  prebuilt: toggle('Run only the .asm, .hack and .vm files that your own tools built'),
  'from-sources': toggle('Run only what nandpack builds from the sources'),
}

const CHECK_MEMORY = toggle('Stop at mistakes with the heap, and list leaks')
const COVERAGE = text('FILE', 'Write which Jack and VM lines ran, as LCOV')

const TOOLS = {
  translator: text('CMD', "The command that runs a VM translator; the input's path is added"),
  assembler: text('CMD', 'The same for an assembler'),
  analyzer: text('CMD', 'The same for a syntax analyzer, which writes XML'),
  compiler: text('CMD', 'The same for a Jack compiler'),
  timeout: text('SECONDS', 'How long one run of the tool may take (default: 10)'),
}

/** The help, the parser and the type `Flags` all follow from this. main.ts loads the code. */
export const COMMANDS = {
  build: {
    summary: 'Compile programs to .asm and .hack, and check chips',
    paths: ['PATH...', 1, Infinity],
    flags: {
      out: { ...text('DIR', 'Where to write (default: build)'), short: 'o' },
      listing: toggle('Also write NAME.lst, with addresses and symbols'),
      html: toggle('Also write NAME.html, which plays the program in a browser'),
      letters: text('upper|typed', 'How that page reports letter keys (default: upper)'),
      'emit-vm': toggle('Also write the .vm file of each class'),
      sizes: toggle('Show the words that each function takes'),
    },
    examples: ['build Pong --html', 'build Pong --optimize size --sizes', 'build Max.asm -o .'],
  },
  test: {
    summary: 'Run every .tst script at or below the paths',
    paths: ['PATH...', 1, Infinity],
    flags: {
      ...RUN_ONLY,
      junit: text('FILE.xml', 'Also write the results as JUnit XML'),
      'check-memory': CHECK_MEMORY,
      coverage: COVERAGE,
    },
    examples: [
      'test projects/08',
      'test projects/02/ALU.hdl',
      'test submissions --prebuilt --junit results.xml',
    ],
  },
  run: {
    summary: 'Run a program until it halts',
    paths: ['PATH', 1, 1],
    flags: {
      cycles: text('N', 'Stop after N instructions, such as 4000 or 20M'),
      set: list('ADDR=VALUE', 'Set a RAM cell first; ADDR is a number or a symbol'),
      ram: list('FROM-TO', 'Show these RAM cells at the end'),
      type: list('TEXT', 'Type TEXT, with \\n for Enter'),
      key: list('KEY[:CYCLES]', 'Press a key, such as a, left or enter, or hold it for CYCLES'),
      screen: text('FILE.png', 'Write a picture of the screen at the end'),
      gif: text('FILE.gif', 'Record the screen, as it would look in real time'),
      'check-memory': CHECK_MEMORY,
      chips: text('DIR', 'Run on the computer built from the .hdl files at or below DIR'),
      profile: toggle('Show the cycles by function and by line, without waiting'),
      coverage: COVERAGE,
    },
    examples: [
      'run SimpleAdd --set SP=256 --ram 256',
      "run Average --type '2\\n10\\n20\\n'",
      'run Pong --cycles 20M --screen pong.png',
      'run Pong --chips projects',
    ],
  },
  watch: {
    summary: 'Build and test at the start and on each change',
    paths: ['PATH...', 1, Infinity],
    flags: RUN_ONLY,
    examples: ['watch projects/08'],
  },
  check: {
    summary: 'Find where your own translator, assembler, analyzer, compiler or OS goes wrong',
    paths: ['[PATH...]', 0, Infinity],
    flags: { ...TOOLS, watch: toggle('Check again at each save, the last failure first') },
    examples: [
      'check --translator "python3 VMTranslator.py" --watch',
      'check --compiler "java JackCompiler" projects/11',
      'check --os projects/12',
      'check NestedCall NestedCall/NestedCall.asm',
    ],
  },
  grade: {
    summary: 'Score each folder of SUBMISSIONS against your tests',
    paths: ['SUBMISSIONS', 1, 1],
    flags: {
      tests: text('DIR', 'Your scripts, or the programs to give to a tool'),
      ...TOOLS,
      'from-sources': toggle("Translate a student's .vm files where a script loads an .asm"),
      'no-strict': toggle("Accept what only the course's own tools refuse"),
      csv: text('FILE.csv', 'Also write a row for each student'),
      junit: text('FILE.xml', 'Also write the results as JUnit XML'),
      gradescope: text('FILE.json', "Also write Gradescope's results.json"),
    },
    examples: [
      'grade submissions --tests projects/08 --csv scores.csv',
      'grade submissions --tests projects/08 --translator "python3 VMTranslator.py"',
      'grade submissions --tests projects/12 --os .',
    ],
  },
  play: {
    summary: 'Serve the playground over your own folders',
    paths: ['[PATH]', 0, 1],
    flags: { port: text('N', 'The port to listen on'), open: toggle('Open it in a browser') },
    examples: ['play projects/09 --open'],
  },
  format: {
    summary: "Lay out .jack files in the book's style",
    paths: ['PATH...', 1, Infinity],
    flags: { check: toggle('Change nothing, and fail if a file would change') },
    examples: ['format Pong', 'format --check .'],
  },
  lsp: {
    summary: 'Serve an editor, by the Language Server Protocol',
    paths: ['', 0, 0],
    flags: {
      stdio: toggle('Speak over standard input and output, which is the only way'),
      clientProcessId: text('PID', "End when the editor's process does"),
    },
    examples: ['lsp --stdio', 'lsp --stdio --strict'],
  },
  types: {
    summary: 'Tell TypeScript that these folders can be imported',
    paths: ['[PATH...]', 0, Infinity],
    flags: {},
    examples: ['types src'],
  },
} satisfies Record<string, Command>

export type CommandName = keyof typeof COMMANDS

export const isCommandName = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name)
