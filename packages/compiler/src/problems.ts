import {
  counted,
  error,
  HEAP_BASE,
  MAIN,
  MAX_STATICS,
  type Problem,
  quote,
  ROM_SIZE,
  STACK_BASE,
  suggest,
  warning,
} from '@nandpack/core'
import { MAX_FUNCTIONS, MAX_WORDS } from './limits.ts'

export const noSources = (extensions: readonly string[]): Problem =>
  error('no-sources', 'There is no program here', `A program is ${extensions.join(', ')} files.`)

export const severalPrograms = (files: string[]): Problem =>
  error(
    'several-programs',
    `Each of these is a program of its own: ${files.map(quote).join(', ')}`,
    'Name one of the files instead of the folder.',
  )

export const unusedVm = (source: string, vm: string): Problem =>
  warning(
    'unused-vm',
    `${quote(vm)} is not used: the program has ${quote(source)}, which compiles to other commands`,
    'Delete it if it is out of date, or set `prefer` to `jack` or `vm`.',
  )

const bringYourOwn = (className: string): string =>
  `Put your \`${className}.jack\` in this folder or the one above it, or choose an OS with \`os\`, as in \`--os bundled\`.`

export const noClassUnderTest = (className: string): Problem =>
  warning(
    'no-class-under-test',
    `This folder tests your \`${className}\`, but there is no \`${className}.jack\` or \`${className}.vm\` of yours, only the bundled class`,
    bringYourOwn(className),
  )

export const courseClassUnderTest = (className: string, file: string): Problem =>
  warning(
    'no-class-under-test',
    `This folder tests your \`${className}\`, but ${quote(file)} is the course's own`,
    bringYourOwn(className),
  )

export const osFolderUnread = (folder: string): Problem =>
  error(
    'os-folder-unread',
    `\`compile\` cannot read the OS folder ${quote(folder)}`,
    'Pass its files as `osFiles`.',
  )

export const duplicateFunction = (name: string, file: string, line: number): Problem =>
  error('duplicate-function', `${quote(name)} is already defined in ${quote(file)}, line ${line}`)

export const undefinedFunction = (name: string, known: Iterable<string>): Problem =>
  warning(
    'undefined-function',
    `${quote(name)} is not defined, so this call is a fault if it runs`,
    suggest(name, known),
  )

export const missingEntry = (): Problem =>
  warning(
    'missing-entry',
    'The bootstrap enters `Sys.init`, which is not defined',
    'Define it, or set `bootstrap` to `auto`.',
  )

export const missingMain = (known: Iterable<string>): Problem =>
  warning(
    'undefined-function',
    `${quote(MAIN)} is not defined, so running the program is a fault`,
    suggest(MAIN, known),
  )

export const misplacedMain = (name: string): Problem => ({
  ...missingMain([]),
  remedy: `Did you mean ${quote(name)}? A program starts at \`function void main()\` in class \`Main\`.`,
})

/** `chain` runs from a function that `Sys.init` calls to the one that comes too early. */
export function calledBeforeInit(chain: string[], init: string, comesLater: boolean): Problem {
  const through =
    chain.length > 1 ? `, by way of ${chain.slice(0, -1).map(quote).join(', then ')},` : ''
  return warning(
    'called-before-init',
    `${quote(chain[chain.length - 1])} is called${through} before ${quote(init)} has run`,
    comesLater ? `Call ${quote(init)} earlier.` : `Call ${quote(init)} in \`Sys.init\`.`,
  )
}

export const tooManyFunctions = (): Problem =>
  error('too-many-functions', `The program is over the limit of ${MAX_FUNCTIONS} functions`)

export const tooManyWords = (words: number): Problem =>
  error(
    'too-many-words',
    `The program's ${words} words are over the limit of ${MAX_WORDS} for one that does not fit the ROM`,
  )

/** `countsObject` is for a call of a method from code that passes the object as an argument. */
export const argumentCount = (
  name: string,
  declared: number,
  passed: number,
  countsObject = false,
): Problem =>
  warning(
    'argument-count',
    `${quote(name)} takes ${counted(declared, 'argument')}, not ${passed}`,
    countsObject ? 'The object that a method is called on counts as one.' : undefined,
  )

export const methodAsFunction = (name: string): Problem =>
  warning(
    'method-as-function',
    `${quote(name)} is a method, but is called as a function`,
    'Call it on an object, or with nothing before its name for `this`. Or make it a `function`.',
  )

/** `isHidden`: a variable has the name of its own class. */
export const functionAsMethod = (name: string, kind: string, isHidden: boolean): Problem =>
  warning(
    'function-as-method',
    `${quote(name)} is a ${kind}, but is called as a method`,
    isHidden
      ? 'The name before the dot means a variable here, not the class. Rename the variable.'
      : `Write ${quote(`${name}(…)`)}. As it is, the object is passed as a first argument.`,
  )

export const voidValue = (name: string): Problem =>
  warning(
    'void-value',
    `${quote(name)} is declared \`void\`, but its value is used`,
    'Call it with `do`, or give it a type and have it return a value.',
  )

/** Names from other languages that are too far from Jack's to be taken for slips. */
const FOREIGN_TYPES = new Map([
  ['bool', 'boolean'],
  ['integer', 'int'],
])

export const unknownType = (name: string, classes: Iterable<string>): Problem => {
  const meant = FOREIGN_TYPES.get(name.toLowerCase()) ?? name
  return warning(
    'unknown-type',
    `No class defines the type ${quote(name)}`,
    suggest(meant, ['int', 'char', 'boolean', ...classes]) ??
      "A type is `int`, `char`, `boolean` or a class's name.",
  )
}

export const missingReturn = (name: string): Problem =>
  warning(
    'missing-return',
    `${quote(name)} can run off its end, which is a fault if it happens`,
    'End it with `return`.',
  )

export const unreachableTopLevel = (): Problem =>
  warning(
    'unreachable-top-level',
    'This code is outside any function and never runs, because the program starts at `Sys.init`',
  )

export const tooManyStatics = (total: number, byFile: [string, number][]): Problem =>
  error(
    'too-many-statics',
    `The program has ${total} statics, and RAM has room for ${MAX_STATICS}: ${byFile
      .map(([file, count]) => `${count} in ${quote(file)}`)
      .join(', ')}`,
    'Keep some of them in an array.',
  )

export const tooManyJumpTargets = (): Problem =>
  error(
    'too-many-jump-targets',
    `The program does not fit the ROM, and is over the limit of ${ROM_SIZE} jump targets`,
  )

/** What keeps a function, or a whole program, from being optimised. */
export interface Obstacle {
  /** Follows the word "because". */
  reason: string
  remedy?: string
}

const obstacle = (reason: string, remedy?: string): Obstacle => ({ reason, remedy })

export const OBSTACLES = {
  addressesFrames: ({ low, high }: { low: number; high: number }) =>
    obstacle(
      `it uses RAM[${low === high ? low : `${low}..${high}`}], in the ${low < STACK_BASE ? 'registers' : 'stack'}`,
      `If that is not meant, look for a null pointer. Keep data in the heap, from ${HEAP_BASE} on.`,
    ),
  tooFewArguments: (callee: string, passed: number, used: number) =>
    obstacle(`it passes ${quote(callee)} ${counted(passed, 'argument')}, and that uses ${used}`),
  varyingDepth: () =>
    obstacle(
      'its stack is deeper on one way to a label than on another',
      'Look for a value that is pushed and never popped, such as the result of a call.',
    ),
  overlapsStack: () =>
    obstacle('it pops more than it pushes, or uses a `local` that it does not declare'),
  largeFrame: (words: number, most: number) =>
    obstacle(
      `its arguments, locals and stack take ${words} words, and the limit is ${most}`,
      'Keep some of them in an array.',
    ),
  longFunction: () => obstacle('it is too long to analyse', 'Split it into several functions.'),
  entryWithoutFrame: (bootstrap: string) =>
    obstacle(`\`bootstrap\` is ${quote(bootstrap)}, so no call makes its frame`),
  entryWithArguments: () => obstacle('it uses an argument, and the bootstrap passes none'),
  entryCalledAgain: () => obstacle('it has a loop, and the program calls it again'),
  busyFinalLoop: () =>
    obstacle(
      'its last loop does some work, during which a test may read its frame',
      'Move the loop into a function of its own.',
    ),
  noEntry: () => obstacle('it does not start at a `Sys.init`'),
  manyFrameUsers: () =>
    obstacle('it uses the registers or the stack by address in too many places'),
  noRoomForCells: (lowest: number) =>
    obstacle(`its variables do not fit what it leaves free of RAM[${lowest}..${HEAP_BASE - 1}]`),
  manyJumpTargets: () => obstacle(`it would need more than ${ROM_SIZE} jump targets`),
}

const MOST_NAMED = 5

export function leftAsStandard(
  name: string,
  { reason, remedy }: Obstacle,
  others: string[],
): Problem {
  const named = others.slice(0, MOST_NAMED).map(quote).join(', ')
  const rest = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : ''
  const consequence = named && `That also holds back ${named}${rest}.`
  return warning(
    'left-as-standard',
    `${quote(name)} is left as \`standard\`, because ${reason}`,
    [consequence, remedy].filter(Boolean).join(' '),
  )
}

export const programLeftAsStandard = ({ reason, remedy }: Obstacle): Problem =>
  warning(
    'left-as-standard',
    `The whole program is left as \`standard\`, because ${reason}`,
    remedy,
  )
