import type { Sample } from '../tool/suite-judge.ts'
import { callPairs, commandPairs } from './pairs.ts'
import { lines, randomCalls, randomCommands } from './random-program.ts'

/** One file, named as its folder is. */
const single = (name: string, feature: string, text: string): Sample => ({
  name,
  feature,
  files: { [`${name}.vm`]: lines(text) },
})

function folder(name: string, feature: string, classes: Record<string, string>): Sample {
  const files = Object.entries(classes).map(([stem, text]) => [`${stem}.vm`, lines(text)])
  return { name, feature, files: Object.fromEntries(files) }
}

const constants = (...values: number[]): string =>
  values.map((value) => `push constant ${Math.abs(value)}${value < 0 ? ', neg' : ''}`).join()

const compared = (ops: string[], pairs: number[][]): string =>
  ops.flatMap((op) => pairs.map((pair) => `${constants(...pair)}, ${op}`)).join()

/** Stores a value at each index, and reads them back in another order. */
const stored = (segment: string, first: number, ...indexes: number[]): string =>
  [
    ...indexes.map((index) => `push constant ${first + index}, pop ${segment} ${index}`),
    ...indexes.toReversed().map((index) => `push ${segment} ${index}`),
  ].join()

const HALT = 'label HALT, goto HALT'

const PROJECT_7: Sample[] = [
  single(
    'Constants',
    '`push constant` and `add`',
    `${constants(7, 8)}, add, ${constants(0, 1, 2, 32767)}`,
  ),
  single(
    'Arithmetic',
    '`sub`, `neg`, `and`, `or` and `not`',
    `${constants(9, 4)}, sub, ${constants(4, 9)}, sub, ${constants(-5)}, ${constants(12, 10)}, and,
    ${constants(12, 10)}, or, push constant 12, not, push constant 0, neg`,
  ),
  single(
    'Comparisons',
    '`eq`, `gt` and `lt`',
    compared(
      ['eq', 'gt', 'lt'],
      [
        [5, 5],
        [5, 6],
        [6, 5],
        [-3, 2],
        [2, -3],
        [-3, -4],
        [0, 0],
      ],
    ),
  ),
  single(
    'Segments',
    '`local`, `argument`, `this` and `that`',
    ['local', 'argument', 'this', 'that']
      .map((segment, at) => stored(segment, 100 * (at + 1), 0, 1, 2, at < 2 ? 13 : 25))
      .join(),
  ),
  single(
    'Cells',
    '`temp`, `pointer` and `static`',
    `${stored('temp', 500, 0, 1, 2, 3, 4, 5, 6, 7)}, ${stored('static', 600, 3, 0, 1, 12)},
    push constant 5000, pop pointer 0, push constant 6000, pop pointer 1, ${stored('this', 700, 2)},
    ${stored('that', 800, 3)}, push pointer 0, push pointer 1`,
  ),
]

/** A translator that has code for neither of these is one for project 7. */
export const BRANCHES = single(
  'Branches',
  '`label`, `goto` and `if-goto`',
  `push constant 3, pop local 0, label AGAIN, push local 0, push local 0, push constant 1, sub,
  pop local 0, push local 0, if-goto AGAIN, goto OVER, push constant 91, label OVER,
  ${constants(-1)}, if-goto MINUS_ONE, push constant 92, label MINUS_ONE,
  ${constants(-7)}, if-goto NEGATIVE, push constant 93, label NEGATIVE, push constant 94`,
)

export const FUNCTION = single(
  'Lone',
  '`function` and `return`',
  `function Lone.difference 3, push argument 0, push argument 2, sub, pop local 1,
  push local 0, push local 1, add, push local 2, add, return`,
)

export const BOOTSTRAP = folder('Bootstrap', 'the bootstrap', {
  Main: 'function Main.main 0, push constant 1, return',
  Sys: `function Sys.init 0, call Main.main 0, ${HALT}`,
})

/** Labels that are numbered afresh in each file or function come out alike for each copy. */
const TWIN = 'call Sys.one 0, push constant 1, eq, push constant 0, eq, return'

const PROJECT_8: Sample[] = [
  BRANCHES,
  FUNCTION,
  folder('Calls', '`call`', {
    Sys: `function Sys.init 0, push constant 5000, pop pointer 0, push constant 6000, pop pointer 1,
      ${constants(30, 4)}, call Sys.outer 2, call Sys.nothing 0, call Sys.nothing 0, ${HALT},
      function Sys.outer 2, push constant 5100, pop pointer 0, push constant 6100, pop pointer 1,
      push argument 1, pop local 1, call Sys.nothing 0, push argument 0, sub, push local 1, add, return,
      function Sys.nothing 0, push constant 5200, pop pointer 0, push constant 6200, pop pointer 1,
      push constant 900, return`,
  }),
  folder('Recursion', 'recursion, and several files', {
    Main: `function Main.sum 12, push argument 0, push constant 1, lt, if-goto NOTHING,
      push argument 0, pop local 10, push argument 0, push constant 1, sub, call Main.sum 1, goto ADD,
      label NOTHING, push local 11, label ADD, push local 10, add, return`,
    Sys: `function Sys.init 0, push constant 3, call Main.sum 1, ${constants(1, 2)}, lt,
      push constant 1, call Main.sum 1, ${HALT}`,
  }),
  folder('Statics', 'statics of several files', {
    Left: `function Left.set 0, push argument 0, pop static 0, push constant 0, return,
      function Left.get 0, push static 0, return`,
    Right: `function Right.set 0, push argument 0, pop static 0, push constant 0, return,
      function Right.get 0, push static 0, return`,
    Sys: `function Sys.init 0, push constant 33, pop static 0, push constant 11, call Left.set 1,
      push constant 22, call Right.set 1, call Left.get 0, call Right.get 0, push static 0, ${HALT}`,
  }),
  BOOTSTRAP,
  folder('Labels', 'the same label in several functions', {
    Main: `function Main.first 0, goto END, push constant 1, return, label END, push constant 2, return,
      function Main.second 0, push constant 1, if-goto END, call Main.first 0, return,
      label END, push constant 4, return`,
    Sys: `function Sys.init 0, call Main.first 0, call Main.second 0, label END, goto END`,
  }),
  folder('Twins', 'the same commands in several files', {
    Left: `function Left.test 0, ${TWIN}`,
    Right: `function Right.test 0, ${TWIN}, function Right.again 0, ${TWIN}`,
    Sys: `function Sys.init 0, call Left.test 0, call Right.test 0, call Right.again 0, ${HALT},
      function Sys.one 0, push constant 1, return`,
  }),
  folder('Names', 'names that hold the words of commands', {
    Pushover: `function Pushover.add_2 0, goto if_return.1, label pop_loop, push constant 1, return,
      label if_return.1, push argument 0, push constant 2, add, return`,
    Sys: `function Sys.init 0, push constant 5, call Pushover.add_2 1, ${HALT}`,
  }),
  folder('Temps', '`temp` across calls', {
    Main: 'function Main.same 1, push argument 0, return',
    Sys: `function Sys.init 0, ${stored('temp', 500, 0, 1, 2, 3, 4, 5, 6, 7)}, call Main.same 1,
      push temp 0, push temp 7, ${HALT}`,
  }),
]

/** With what the course's own files have: CR LF, blank lines, indentation and comments. */
const LAYOUT: Sample = {
  name: 'Layout',
  feature: 'comments and white space',
  files: {
    'Layout.vm': [
      '// push constant 1',
      '',
      'push constant 9    // pop local 0',
      '\tpush constant 4',
      '    // add',
      '  sub  ',
      '\t',
      'push constant 3\t// neg',
      'not',
    ].join('\r\n'),
  },
}

const OVERFLOW = single(
  'Overflow',
  'comparisons of numbers far apart',
  compared(
    ['gt', 'lt', 'eq'],
    [
      [20000, -20000],
      [-20000, 20000],
      [32767, -1],
      [-32767, 2],
      [32767, 32767],
      [-32767, -32766],
    ],
  ),
)

/** What nearly every translator gets wrong at first comes last, so that it hides nothing else. */
const lastSamples = (): Sample[] => [LAYOUT, commandPairs(), randomCommands(1), OVERFLOW]

export const project7Samples = (): Sample[] => [...PROJECT_7, ...lastSamples()]

export const allSamples = (): Sample[] => [
  ...PROJECT_7,
  ...PROJECT_8,
  callPairs(),
  randomCalls(1),
  randomCalls(2),
  ...lastSamples(),
]
