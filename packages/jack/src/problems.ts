import {
  error,
  MAX_LITERAL,
  notInCourse,
  type Problem,
  quote,
  suggest,
  warning,
} from '@nandpack/core'
import { MAX_OPERAND } from '@nandpack/vm'
import type { Token } from './syntax.ts'

/** What people bring from other languages, by the two tokens, or the one, where it goes wrong. */
const HABITS = new Map([
  ['< =', 'Jack has no `<=`. Write `~(a > b)`.'],
  ['> =', 'Jack has no `>=`. Write `~(a < b)`.'],
  ['= =', 'Jack compares with a single `=`.'],
  ['& &', "Jack's “and” is a single `&`."],
  ['| |', "Jack's “or” is a single `|`."],
  ['< <', 'Jack has no shifts. `x + x` doubles.'],
  ['> >', 'Jack has no shifts. `x / 2` halves.'],
  ['this .', "Inside a class, write a field's or method's name alone."],
  ['; ;', 'Remove the spare `;`.'],
  ['} ;', 'No `;` follows a `}`.'],
  ['!', "Jack's “not” is `~`: write `~(a = b)` for `a != b`."],
  ['%', 'Jack has no remainder. Write `a - ((a / b) * b)`.'],
  ["'", "Jack has no character constants. Write the character's code, such as 65 for A."],
  ['“', 'Strings take straight quotes: `"`.'],
])

function remedyFor(expected: string, found: Token, previous: Token): string | undefined {
  if (previous.kind === 'string' && previous.line < found.line) {
    return `Check that the string on line ${previous.line} has its closing quote.`
  }
  const habit = HABITS.get(`${previous.kind} ${found.kind}`) ?? HABITS.get(found.kind)
  if (habit) return habit
  if (expected === '`{`') return 'Jack needs braces even around a single statement.'
  if (expected !== 'a statement') return undefined
  if (found.text === 'for') return 'Jack has no `for`. Use `while`.'
  return 'An assignment starts with `let`, a call with `do`, and a declaration with `var`.'
}

export const unexpected = (expected: string, found: Token, previous: Token): Problem =>
  error(
    'jack-syntax',
    `Expected ${expected}, but ${found.kind === 'end' ? 'the file ends' : `found ${quote(found.text)}`}`,
    remedyFor(expected, found, previous),
  )

export const missingSemicolon = (): Problem => error('jack-syntax', 'A `;` is missing')

export const afterClass = (): Problem =>
  error(
    'jack-syntax',
    'The class has ended, but the file goes on',
    'Look for a spare `}` above. Each class needs a file of its own.',
  )

export const lateDeclaration = (keyword: string): Problem =>
  error(
    'jack-late-declaration',
    `\`${keyword}\` comes too late`,
    `Move it above the first ${keyword === 'var' ? 'statement' : 'subroutine'}.`,
  )

export const numberTooLarge = (text: string): Problem =>
  error(
    'jack-number-too-large',
    `${quote(text)} is over ${MAX_LITERAL}, the largest constant`,
    'For −32768, write `~32767`.',
  )

export const tooMany = (what: string, limit = MAX_OPERAND): Problem =>
  error('jack-too-many', `This is over the limit of ${limit} ${what}`)

export const undeclared = (name: string, known: Iterable<string>): Problem =>
  error(
    'jack-undeclared',
    `${quote(name)} is not declared`,
    suggest(name, known) ?? 'Declare it with `var`, `field` or `static`.',
  )

export const fieldInFunction = (name: string): Problem =>
  error(
    'jack-no-object',
    `A function has no object, so it cannot use the field ${quote(name)}`,
    'Make the function a `method`, or the field `static`.',
  )

export const thisInFunction = (): Problem =>
  error('jack-no-object', 'A function has no `this`', 'Make it a `method`.')

export const methodCallInFunction = (name: string, fullName: string): Problem =>
  error(
    'jack-no-object',
    `A function has no object to call ${quote(name)} on`,
    `If it is a function, write ${quote(fullName)}.`,
  )

export const foreignCharacter = (character: string): Problem =>
  (character.charCodeAt(0) > MAX_LITERAL ? error : warning)(
    'jack-foreign-character',
    `${quote(character)} is not in the Hack character set`,
    'Use ASCII in strings.',
  )

export const fraction = (text: string): Problem =>
  warning('jack-fraction', `Jack has only whole numbers, so ${quote(text)} loses its fraction`)

export const unclosedString = (): Problem =>
  warning(
    'jack-unclosed-string',
    'This string has no closing quote, so it takes the rest of the line',
    'Close it with `"`. A backslash in a string is written `\\\\`.',
  )

export const redeclared = (name: string, line: number): Problem =>
  warning('jack-redeclared', `${quote(name)} is already declared on line ${line}`, 'Rename one.')

export const classNameDiffers = (name: string): Problem =>
  warning(
    'jack-class-name',
    `The course's compiler refuses class ${quote(name)} in a file of another name`,
    `Name the file ${quote(`${name}.jack`)}.`,
  )

export const elseIf = (): Problem =>
  warning('jack-else-if', "The course's compiler refuses `else if`", 'Write `else { if … }`.')

export const constructorType = (className: string): Problem =>
  warning('jack-return', `A constructor's type should be its class, ${quote(className)}`)

export const constructorReturn = (): Problem =>
  warning('jack-return', 'A constructor should end with `return this;`')

export const returnMismatch = (kind: string, type: string): Problem =>
  warning(
    'jack-return',
    type === 'void'
      ? `This ${kind} is \`void\`, but returns a value`
      : `This ${kind} should return a value of type ${quote(type)}, but returns none`,
  )

export const oddBlank = (): Problem =>
  notInCourse('blanks other than spaces and tabs', 'Type a space in its place.')

export const mayReachEnd = (name: string): Problem =>
  notInCourse(
    `${quote(name)}, because they see a way to its end without a \`return\``,
    'End it with `return`, even where that cannot be reached.',
  )

export const mixedTypes = (term: string, context: string): Problem =>
  notInCourse(
    `${quote(term)} ${context}`,
    'They do not check the type of what is in parentheses, so put it in them.',
  )

export const wrongAssignment = (sort: string, name: string, type: string): Problem =>
  notInCourse(
    `${sort} as the value of the ${quote(type)} variable ${quote(name)}`,
    'They do not check the type of what is in parentheses, so put the value in them.',
  )

export const expressionsTooDeep = (limit: number): Problem =>
  notInCourse(`expressions nested more than ${limit} deep`, 'Keep a part in a variable.')
