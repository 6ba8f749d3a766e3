import { KBD } from '@nandpack/core'
import { screenText } from '@nandpack/harness'
import { BLOCK_CHARACTER } from '@nandpack/os'
import type { Bench } from '../bench.ts'
import { Breach, type Contract, callText, expectValue } from '../contract.ts'

const KEYS: Record<string, [code: number, name: string]> = {
  '\n': [128, '<Enter>'],
  '\b': [129, '<Backspace>'],
}
/** Ample to show a cursor, or to echo a key and return. */
const MOMENT = 300_000

/** Any pause that the class makes for a cursor's sake is beside the point. */
function restart(bench: Bench): void {
  bench.restart()
  bench.onEntry('Sys.wait', () => 0)
}

/** A cursor may be left standing. */
const echoOf = (bench: Bench): string =>
  screenText(bench.ram).replaceAll(BLOCK_CHARACTER, ' ').trimEnd()

function read(bench: Bench, name: string, typed: string): { result: number; text: string } {
  restart(bench)
  const keys = [...typed].map((key) => KEYS[key]?.[0] ?? key.charCodeAt(0))
  const names = [...typed].map((key) => KEYS[key]?.[1] ?? key).join('')
  const text = `${callText(name, 'Say:')}, with ${names} typed,`
  const result = bench.call(name, [bench.string('Say:')], { text, keys })
  // How Backspace shows depends on what `Output` makes of it, which the book leaves open.
  if (/^-?\w*\n$/.test(typed) && (name !== 'Keyboard.readInt' || !/[a-z]/.test(typed))) {
    const [echo, expected] = [echoOf(bench), `Say:${typed.trimEnd()}`]
    if (echo.replace(/\s/g, '') !== expected) {
      const shown = `shows ${JSON.stringify(echo)}, expected "${expected}"`
      throw new Breach('os-wrong-screen', `${text} ${shown}`)
    }
  }
  return { result, text }
}

export const KEYBOARD: Contract = {
  keyPressed(bench) {
    for (const key of [65, 0, 32, 126, 128, 137, 152, 0]) {
      bench.ram[KBD] = key
      const text = `With ${key} in the keyboard's register, \`Keyboard.keyPressed()\``
      expectValue(text, bench.call('Keyboard.keyPressed', [], { text }), key)
    }
  },

  readChar(bench) {
    for (const character of '3a~') {
      restart(bench)
      const early = (when: string): Breach =>
        new Breach(
          'os-wrong-result',
          `\`Keyboard.readChar()\` returns ${when}, expected it to wait`,
        )
      if (bench.attempt('Keyboard.readChar', [], { budget: MOMENT }) !== undefined) {
        throw early('before any key is pressed')
      }
      bench.ram[KBD] = character.charCodeAt(0)
      if (bench.resume({ budget: MOMENT }) !== undefined) throw early('while the key is still down')
      bench.ram[KBD] = 0
      const text = `\`Keyboard.readChar()\`, with ${character} pressed and released,`
      const result = bench.resume({})
      if (result === undefined) throw new Breach('os-hung', `${text} does not return`)
      expectValue(text, result, character.charCodeAt(0))
      expectValue(`The screen after ${text}`, echoOf(bench), character)
    }
  },

  readLine(bench) {
    const lines = [
      ...['JACK', 'aab', '', 'Hello, World 2'].map((line) => [line, line]),
      ...[
        ['JAX\bCK', 'JACK'],
        ['abc\b\b\bd', 'd'],
      ],
    ]
    for (const [typed, expected] of lines) {
      const { result, text } = read(bench, 'Keyboard.readLine', `${typed}\n`)
      expectValue(text, bench.textOf(result, `what ${text} returns`), expected)
    }
    try {
      read(bench, 'Keyboard.readLine', '\ba\n')
    } catch (thrown) {
      if (!(thrown instanceof Breach)) throw thrown
      return `The book does not ask for it, but Backspace on an empty line goes wrong. ${thrown.message}.`
    }
  },

  readInt(bench) {
    const lines = { 7: 7, 0: 0, 32767: 32767, '-32123': -32123, '129\b3': 123, '12a3': 12 }
    for (const [typed, expected] of Object.entries(lines)) {
      const { result, text } = read(bench, 'Keyboard.readInt', `${typed}\n`)
      expectValue(text, result, expected)
    }
  },
}
