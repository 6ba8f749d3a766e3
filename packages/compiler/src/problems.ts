import {
  counted,
  error,
  MAIN,
  MAX_STATICS,
  type Problem,
  quote,
  ROM_SIZE,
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
