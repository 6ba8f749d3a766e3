import { counted } from '@nandpack/core'
import type { Random } from '../../tool/random.ts'
import type { Bench } from '../bench.ts'
import { Breach, type Clause, type Contract, callText, expectValue } from '../contract.ts'

const TEXTS = ['a', 'abcde', 'Hello, World ~', 'The quick brown fox. '.repeat(7)]

const codeOf = (character: string): number => character.charCodeAt(0)
const shown = (text: string): string => `"${text.length > 20 ? `${text.slice(0, 17)}…` : text}"`

/** −32768 is left out, since the book's algorithms negate first. */
export const numbers = (random: Random): number[] => [
  ...[7, 0, 45, -5, 10, 100, 909, -100, 1000, 9999, 10000, 12345, 32767, -32767, -10000],
  ...random.several(10, 10, () => random.between(-32767, 32767)),
]

/** Calls a method on a new string, and gives the string, the result and words for the call. */
function callOn(bench: Bench, content: string, capacity: number, method: string, args: number[]) {
  const string = bench.string(content, capacity)
  const text = `${callText(method, ...args)} on ${shown(content)} of capacity ${capacity}`
  return { string, text, result: bench.call(`String.${method}`, [string, ...args], { text }) }
}

function expectText(bench: Bench, call: { string: number; text: string }, expected: string): void {
  expectValue(call.text, bench.textOf(call.string, `the string after ${call.text}`), expected)
}

const constant =
  (name: string, value: number): Clause =>
  (bench) =>
    expectValue(callText(name), bench.call(name), value)

export const STRING: Contract = {
  new(bench) {
    // The course's own test asks for a capacity of 0.
    for (const capacity of [6, 1, 0, 300]) {
      const text = `\`length()\` of ${callText('String.new', capacity)}`
      expectValue(text, bench.call('String.length', [bench.string('', capacity)], { text }), 0)
    }
  },

  appendChar(bench) {
    const strings = TEXTS.map((content) => {
      const call = callOn(bench, content, content.length + 1, 'appendChar', [codeOf('!')])
      expectValue(`${call.text}, which should return \`this\`,`, call.result, call.string)
      expectText(bench, call, `${content}!`)
      return call
    })
    for (const [index, { string, text }] of strings.entries()) {
      expectText(
        bench,
        { string, text: `Once other strings are made, ${text}` },
        `${TEXTS[index]}!`,
      )
    }
  },

  length(bench) {
    for (const content of TEXTS) {
      const { text, result } = callOn(bench, content, content.length + 3, 'length', [])
      expectValue(text, result, content.length)
    }
  },

  charAt(bench) {
    for (const content of TEXTS) {
      for (const index of [0, content.length >> 1, content.length - 1]) {
        const { text, result } = callOn(bench, content, content.length, 'charAt', [index])
        expectValue(text, result, codeOf(content[index]))
      }
    }
  },

  setCharAt(bench) {
    for (const content of TEXTS) {
      for (const index of [0, content.length >> 1, content.length - 1]) {
        const call = callOn(bench, content, content.length + 1, 'setCharAt', [index, codeOf('-')])
        expectText(bench, call, [...content].with(index, '-').join(''))
      }
    }
  },

  eraseLastChar(bench) {
    for (const content of TEXTS) {
      const call = callOn(bench, content, content.length, 'eraseLastChar', [])
      expectText(bench, call, content.slice(0, -1))
      const text = `${call.text}, and then \`appendChar(33)\``
      bench.call('String.appendChar', [call.string, codeOf('!')], { text })
      expectText(bench, { ...call, text }, `${content.slice(0, -1)}!`)
    }
  },

  intValue(bench, random) {
    const mixed = ['007', '12a3', '-45x', '7 8', '4-2', '19:', '35/']
    for (const content of [...numbers(random).map(String), ...mixed]) {
      const call = callOn(bench, content, content.length + random.between(0, 2), 'intValue', [])
      expectValue(call.text, call.result, Number.parseInt(content, 10))
      expectText(bench, { ...call, text: `Reading the string after ${call.text}` }, content)
    }
    const { string, text } = callOn(bench, '123', 3, 'eraseLastChar', [])
    const after = `\`intValue()\` after ${text}`
    expectValue(after, bench.call('String.intValue', [string], { text: after }), 12)
  },

  setInt(bench, random) {
    for (const value of numbers(random)) {
      for (const content of ['', 'abcdef']) {
        expectText(bench, callOn(bench, content, 6, 'setInt', [value]), String(value))
      }
      expectText(bench, callOn(bench, '', String(value).length, 'setInt', [value]), String(value))
    }
  },

  dispose(bench) {
    for (const content of ['abc', '']) {
      const text = `\`dispose()\` on ${callText('String.new', content.length)}`
      const words = bench.leakOf(() => callOn(bench, content, content.length, 'dispose', []))
      if (words <= 0) continue
      throw new Breach(
        'os-heap',
        `${text} leaves ${counted(words, 'word')} allocated, expected none`,
      )
    }
  },

  newLine: constant('String.newLine', 128),
  backSpace: constant('String.backSpace', 129),
  doubleQuote: constant('String.doubleQuote', 34),
}
