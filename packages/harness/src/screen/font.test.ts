import { compile, formatAsm } from '@nandpack/compiler'
import { OPTION_VALUES, withoutSources } from '@nandpack/core'
import { expect, test } from 'vitest'
import { createHarness } from '../harness.ts'
import { ownFont } from './font.ts'

/** A character is its code as a row of dots, over a bar, in a cell 16 wide and `height` high. */
const output = (height, top, draw = 'c') => `class Output {
  static Array at; static int row;
  function void init() { let row = 16384 + ${32 * top}; let at = row; return; }
  function void printChar(char c) {
    if (c = 128) { let row = row + ${32 * height}; let at = row; return; }
    if (~(c = 32)) { let at[0] = ${draw}; let at[32] = 127; }
    let at = at + 1;
    return;
  }
  function void printString(String s) {
    var int i;
    while (i < s.length()) { do Output.printChar(s.charAt(i)); let i = i + 1; }
    return;
  }
}`
const MAIN = `class Main { function void main() {
  do Output.printString("Hi there"); do Output.printChar(128); do Output.printString(" 4+2"); return; } }`

function textOf(program) {
  const harness = createHarness(program)
  harness.run()
  return harness.text()
}

test.each(OPTION_VALUES.optimize)("the program's own font is read in %s", (optimize) => {
  const program = compile({ 'Main.jack': MAIN, 'Output.jack': output(5, 3) }, { optimize })
  expect(textOf(program)).toBe('Hi there\n 4+2')
  expect(textOf({ ...withoutSources(program), font: ownFont(program) })).toBe('Hi there\n 4+2')
})

test('so is what a call prints, where the program itself does not', () => {
  const main = 'class Main { function void main() { return; } }'
  const harness = createHarness(compile({ 'Main.jack': main, 'Output.jack': output(11, 0) }))
  harness.call('Output.printString', 'ok')
  expect(harness.text()).toBe('ok')
})

test('a character that is drawn as the cursor is no letter', () => {
  const files = { 'Main.jack': MAIN, 'Output.jack': output(11, 0, 'c & ~(c = 72)') }
  expect(textOf(compile(files))).toBe('█i there\n 4+2')
})

test('a class that faults on some characters still has the others read', () => {
  const files = { 'Main.jack': MAIN, 'Output.jack': output(11, 0, 'c + (0 / (c - 90))') }
  expect(textOf(compile(files))).toBe('Hi there\n 4+2')
})

test('assembly is read by the table of glyphs on its heap', () => {
  const files = {
    'Main.jack': 'class Main { function void main() { do Output.printChar(81); return; } }',
    'Output.jack': `class Output { static Array maps;
      function void init() { var Array map; var int c, row;
        let maps = Array.new(127); let c = 32;
        while (c < 127) {
          let map = Array.new(11); let maps[c] = map; let row = 0;
          while (row < 11) { let map[row] = c - 32; let row = row + 1; }
          let c = c + 1; }
        return; }
      function void printChar(char c) { var Array map; var int row;
        let map = maps[c];
        while (row < 11) { do Memory.poke(16416 + (row * 32), map[row]); let row = row + 1; }
        return; } }`,
  }
  expect(textOf(compile({ 'Own.asm': formatAsm(compile(files)) }))).toBe('Q')
})
