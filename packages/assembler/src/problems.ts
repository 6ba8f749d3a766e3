import {
  counted,
  DESTINATIONS,
  error,
  type Problem,
  quote,
  ROM_SIZE,
  suggest,
  warning,
} from '@nandpack/core'
import {
  MAX_EXPANSION,
  MAX_EXPRESSION_LENGTH,
  MAX_LINES,
  MAX_NAME_LENGTH,
  MAX_SYMBOLS,
} from './limits.ts'

export const badInstruction = (text: string, what: string, remedy?: string): Problem =>
  error('asm-bad-instruction', `${quote(text)} is not ${what}`, remedy)

export const lowerCase = (text: string): Problem =>
  badInstruction(text, 'an instruction', `Write it in upper case: ${quote(text.toUpperCase())}.`)

export const badSymbol = (text: string, remedy?: string): Problem =>
  error(
    'asm-bad-symbol',
    text ? `${quote(text)} is neither a decimal number nor a symbol` : 'A symbol is missing',
    remedy ?? 'A symbol has letters, digits and `_ . $ :`, and does not start with a digit.',
  )

export const syntax = (message: string, remedy?: string): Problem =>
  error('asm-syntax', message, remedy)

export const twoInstructions = (first: string): Problem =>
  syntax('Write one instruction to a line', `Start a new line after ${quote(first)}.`)

export const outOfRange = (what: string, value: string, least: number, most: number): Problem =>
  error('asm-out-of-range', `${what} must be from ${least} to ${most}, not ${quote(value)}`)

export const literalOutOfRange = (text: string): Problem => {
  const value = Number(text)
  const problem = outOfRange('The value of an A-instruction', text, 0, 0x7fff)
  if (value < -0x8000 || value > 0xffff) return problem
  return { ...problem, remedy: `For those 16 bits, write \`@${~value & 0x7fff}\`, then \`A=!A\`.` }
}

export const overflow = (): Problem =>
  error('asm-out-of-range', 'A value in this expression is over the limit of 53 bits')

export const negativeShift = (): Problem =>
  error('asm-out-of-range', 'This expression shifts by a negative count')

export const divisionByZero = (): Problem =>
  error('asm-division-by-zero', 'This expression divides by zero')

export const alreadyDefined = (name: string, line: number): Problem =>
  error('asm-duplicate', `${quote(name)} is already defined on line ${line}`)

export const undefinedSymbol = (name: string, known: Iterable<string>): Problem =>
  error(
    'asm-undefined-symbol',
    `${quote(name)} is not defined`,
    /^[ADM]$/i.test(name)
      ? `Only an instruction can read a register. It is in upper case, and sets ${DESTINATIONS.slice(1).join(', ')}.`
      : (suggest(name, known) ?? 'Only a plain `@name` makes a new variable.'),
  )

export const circularDefinition = (names: string[]): Problem =>
  error(
    'asm-circular-definition',
    `The definition of ${quote(names[0])} is circular: ${quote([...names, names[0]].join(' → '))}`,
  )

export const undefinedMacro = (name: string, known: Iterable<string>): Problem =>
  error('asm-undefined-macro', `There is no macro ${quote(name)}`, suggest(name, known))

export const argumentCount = (name: string, expected: number, given: number): Problem =>
  error('asm-argument-count', `${quote(name)} takes ${counted(expected, 'argument')}, not ${given}`)

export const endlessExpansion = (name: string): Problem =>
  error('asm-endless-expansion', `Macro ${quote(name)} is recursive, so its expansion never ends`)

export const expansionTooLarge = (): Problem =>
  error(
    'asm-too-large',
    `Macros and expressions expand to over the limit of ${MAX_EXPANSION} lines and terms`,
  )

export const tooManySymbols = (): Problem =>
  error('asm-too-large', `The file is over the limit of ${MAX_SYMBOLS} labels and definitions`)

export const expressionTooLong = (): Problem =>
  error(
    'asm-too-large',
    `This expression or list is over the limit of ${MAX_EXPRESSION_LENGTH} characters`,
  )

export const nameTooLong = (): Problem =>
  error('asm-too-large', `This name is over the limit of ${MAX_NAME_LENGTH} characters`)

export const tooManyLines = (): Problem =>
  error('asm-too-large', `The file is over the limit of ${MAX_LINES} lines`)

export const tooManyTargets = (): Problem =>
  error('asm-too-large', `The program is over the limit of ${ROM_SIZE} jump targets and constants`)

export const destinationOrder = (text: string, portable: string): Problem =>
  warning(
    'asm-destination-order',
    `The course's tools refuse the destination ${quote(text)}`,
    `Write \`${portable}\`.`,
  )

export const jumpWritesA = (): Problem =>
  warning(
    'asm-jump-writes-a',
    "This jumps to the old value of A, as the hardware does; the course's Java emulator takes the new one",
    'Set A first, and jump in the next instruction.',
  )

export const hidesPredefined = (name: string): Problem =>
  warning(
    'asm-hides-predefined',
    `This hides the predefined symbol ${quote(name)} in the whole file`,
  )

export const repeatedLabel = (name: string, line: number): Problem =>
  warning(
    'asm-repeated-label',
    `Label ${quote(name)} is also defined on line ${line}, and every jump goes to the last one`,
    'Give each label a name of its own.',
  )

export const numberAsLabel = (name: string): Problem =>
  warning(
    'asm-number-as-symbol',
    `Nothing can jump to this label: ${quote(`@${name}`)} is a number`,
    'Start its name with a letter.',
  )

export const variableLikeNumber = (name: string): Problem =>
  warning(
    'asm-number-as-symbol',
    `${quote(name)} is the name of a new variable, not a number`,
    'A symbol should not start with a digit.',
  )

export const nearlyPredefined = (name: string): Problem =>
  warning(
    'asm-nearly-predefined',
    `${quote(name)} is a new variable, not the predefined ${quote(name.toUpperCase())}`,
    `Letter case counts. Write ${quote(name.toUpperCase())}, or give the variable another name.`,
  )

export const jumpToVariable = (name: string, labels: Iterable<string>): Problem =>
  warning(
    'asm-jump-to-variable',
    `There is no label ${quote(name)}, so this jumps to the address of a variable`,
    suggest(name, labels),
  )

export const variableLikeExpression = (name: string): Problem =>
  warning(
    'asm-variable-like-expression',
    `${quote(name)} is the name of a new variable, not an expression`,
    `For its value, write ${quote(`@(${name})`)}.`,
  )

export const unusedDefinition = (name: string): Problem =>
  warning(
    'asm-unused-definition',
    `This is no instruction: it defines the symbol ${quote(name)}, which nothing uses`,
    `An instruction is in upper case, and sets ${DESTINATIONS.slice(1).join(', ')}.`,
  )

export const badWord = (text: string): Problem =>
  error('hack-bad-word', `${quote(text)} is not a word of 16 binary digits`)

export const blankLine = (): Problem =>
  warning(
    'hack-blank-line',
    "Blank lines are skipped here; the course's Java emulator reads each as the word 0",
  )

export const doesNotFit = (words: number, remedy: string): Problem =>
  error(
    'rom-overflow',
    `The program does not fit the ROM: its ${words} words are ${words - ROM_SIZE} over the limit of ${ROM_SIZE}`,
    remedy,
  )

export const variableOnScreen = (name: string): Problem =>
  warning('asm-variable-on-screen', `Variables from ${quote(name)} on lie in the screen's memory`)
