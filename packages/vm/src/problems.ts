import { error, type Problem, quote, suggest, warning } from '@nandpack/core'
import { MAX_COMMANDS, SEGMENTS } from './command.ts'

export const unknownCommand = (word: string, known: Iterable<string>): Problem =>
  error('vm-unknown-command', `${quote(word)} is not a VM command`, suggest(word, known))

export const unknownSegment = (word: string): Problem =>
  error(
    'vm-unknown-segment',
    `${quote(word)} is not a segment`,
    suggest(word, SEGMENTS) ?? `The segments are ${SEGMENTS.join(', ')}.`,
  )

export const missingOperand = (usage: string): Problem =>
  error('vm-missing-operand', 'An operand is missing', `Write \`${usage}\`.`)

export const spareOperand = (word: string, usage: string): Problem =>
  error(
    'vm-spare-operand',
    `${quote(word)} is one operand too many`,
    `Write \`${usage}\`, one command to a line. Comments start with \`//\`.`,
  )

export const ignoredOperand = (word: string, op: string): Problem =>
  warning('vm-spare-operand', `\`${op}\` takes no operand, so ${quote(word)} is ignored`)

export const notANumber = (word: string): Problem =>
  error('vm-not-a-number', `${quote(word)} is not a whole decimal number`)

export const outOfRange = (what: string, word: string, least: number, most: number): Problem =>
  error('vm-out-of-range', `${what} must be from ${least} to ${most}, not ${quote(word)}`)

export const popConstant = (): Problem =>
  error('vm-pop-constant', 'A constant cannot be popped to', 'To drop a value, `pop temp 0`.')

export const upperCase = (word: string): Problem =>
  warning(
    'vm-upper-case',
    `The course's tools refuse ${quote(word)}`,
    `Write ${quote(word.toLowerCase())}.`,
  )

export const negativeConstant = (value: number): Problem =>
  warning(
    'vm-negative-constant',
    "The course's tools refuse a negative constant",
    `Write \`push constant ${~value}\`, then \`not\`.`,
  )

export const duplicateLabel = (label: string, line: number): Problem =>
  warning(
    'vm-duplicate-label',
    `Label ${quote(label)} is also defined on line ${line}, and every jump goes to the last one`,
    'Give each label in a function a name of its own.',
  )

export const missingLabel = (label: string, scope: string, known: Iterable<string>): Problem =>
  error(
    'vm-missing-label',
    `There is no label ${quote(label)} in ${scope}`,
    suggest(label, known) ?? 'A jump cannot leave its function.',
  )

export const tooManyCommands = (): Problem =>
  error('too-many-commands', `The program is over the limit of ${MAX_COMMANDS} VM commands`)
