/** Compares machine code with ours, and says what is wrong with the first word that differs. */
import {
  counted,
  disassemble,
  isAInstruction,
  lineText,
  originAt,
  PREDEFINED_SYMBOLS,
  type Program,
  quote,
  type SourceFile,
  stemOf,
} from '@nandpack/core'
import type { Excerpt, Fault } from '../tool/judge.ts'

const FIELDS: [name: string, start: number, end: number][] = [
  ['start', 0, 3],
  ['a', 3, 4],
  ['comp', 4, 10],
  ['dest', 10, 13],
  ['jump', 13, 16],
]

const isWord = (text: string): boolean => /^[01]{16}$/.test(text)
const bitsOf = (word: number): string => word.toString(2).padStart(16, '0')

type Finding = [mistake: string, message: string, fields?: Excerpt]

export function compareWords(source: SourceFile, ours: Program, hack: string): Fault | undefined {
  const theirs = hack
    .split('\n')
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter(({ text }) => text !== '')
  const expected = Array.from(ours.rom, bitsOf)
  const lineAt = (address: number): number =>
    originAt(ours, Math.min(address, expected.length - 1))?.line ?? 1
  const codeAt = (address: number): string =>
    lineText(source, lineAt(address))
      .replace(/\/\/.*/, '')
      .trim()

  const isLabel = (name: string): boolean =>
    Object.hasOwn(ours.symbols, name) && !ours.dataSymbols.includes(name)
  const hasAll = theirs.length === expected.length
  // A lost or extra word moves the labels after it, and their uses may come first.
  const isEffect = (address: number): boolean => !hasAll && isLabel(codeAt(address).slice(1))
  let address = expected.findIndex((bits, at) => theirs[at]?.text !== bits && !isEffect(at))
  if (address < 0 && hasAll) return undefined
  if (address < 0) address = Math.min(expected.length, theirs.length)

  const code = codeAt(address)
  const actual = theirs[address]
  const count = `You wrote ${counted(theirs.length, 'word')} for ${counted(expected.length, 'instruction')}.`
  const explain = (): Finding => {
    if (actual && !isWord(actual.text)) {
      const where = address < expected.length ? `For ${quote(code)}` : 'At the end'
      return ['word-malformed', `${where} you wrote ${quote(actual.text)}, not 16 binary digits.`]
    }
    if (!actual) return ['word-count', `${count} The output ends before ${quote(code)}.`]
    if (address >= expected.length) return ['word-count', `${count} It goes on after the last.`]
    if (!hasAll) {
      const rule = 'Each instruction makes one word; labels, comments and blank lines make none.'
      return ['word-count', `${count} The two part at or before ${quote(code)}. ${rule}`]
    }
    return isAInstruction(ours.rom[address])
      ? wrongValue(code, ours.rom[address], actual.text, isLabel(code.slice(1)))
      : wrongFields(code, expected[address], actual.text)
  }
  const [mistake, message, fields] = explain()
  const line = lineAt(address)
  const excerpts = [
    { title: source.name, text: source.text, line },
    {
      title: `Your ${stemOf(source.name)}.hack`,
      text: hack,
      line: (actual ?? theirs.at(-1))?.line,
    },
    ...(fields ? [fields] : []),
  ]
  return { mistake, message, file: source.name, line, excerpts }
}

function wrongValue(code: string, value: number, bits: string, isLabel: boolean): Finding {
  const word = Number.parseInt(bits, 2)
  const yours = isAInstruction(word) ? `${word}` : 'a C-instruction, since it starts with 1'
  const wrong = `${quote(code)} should have the value ${value} (${bitsOf(value)}), but yours is ${yours} (${bits}).`
  const name = code.slice(1)
  if (/^\d/.test(name)) return ['constant-wrong', wrong]
  if (PREDEFINED_SYMBOLS.has(name)) return ['symbol-wrong', `${wrong} It is a predefined symbol.`]
  if (isLabel) {
    const rule = 'A label is the number of instructions before it, even where it is used earlier.'
    return ['label-wrong', `${wrong} ${rule}`]
  }
  const rule = 'Variables get addresses from 16 up, in order of first use, and letter case matters.'
  return ['variable-wrong', `${wrong} ${rule}`]
}

function wrongFields(code: string, expected: string, actual: string): Finding {
  const wrong = FIELDS.filter(([, ...span]) => expected.slice(...span) !== actual.slice(...span))
  const differences = wrong.map(
    ([name, ...span]) =>
      `${name} should be ${expected.slice(...span)}, not ${actual.slice(...span)}`,
  )
  const meaning = disassemble(Number.parseInt(actual, 2))
  const row = (title: string, cell: (field: (typeof FIELDS)[number]) => string): string =>
    [title.padEnd(9), ...FIELDS.map((field) => cell(field).padEnd(7))].join('').trimEnd()
  const table = [
    row('', ([name]) => name),
    row('expected', ([, ...span]) => expected.slice(...span)),
    row('yours', ([, ...span]) => actual.slice(...span)),
  ]
  return [
    'field-wrong',
    `In ${quote(code)}, ${differences.join(', and ')}.${meaning ? ` Your word means ${quote(meaning)}.` : ''}`,
    { title: 'By field', text: table.join('\n') },
  ]
}
