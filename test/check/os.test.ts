import { fileURLToPath } from 'node:url'
import { OS_SOURCES } from '@nandpack/os'
import { describe, expect, test } from 'vitest'
import { judgeOs } from '../../packages/check/src/os/judge-os.ts'
import { folderTexts } from '../support/folder-texts.ts'

/** The book's algorithms, as a student would write them. */
const BOOK = folderTexts(fileURLToPath(new URL('book-os', import.meta.url)))

async function judge(files, request = {}) {
  const verdicts = []
  for await (const verdict of judgeOs(files, request)) verdicts.push(verdict)
  return verdicts
}

const failuresOf = async (files, request) =>
  (await judge(files, request)).filter(({ passed }) => !passed)

function planted(name, right, wrong) {
  const file = `${name}.jack`
  expect(BOOK[file].split(right)).toHaveLength(2)
  return { [file]: BOOK[file].replace(right, wrong) }
}

/** The first verdict that fails, with the class alone in its folder where it can be. */
async function firstFailure(name, files) {
  const needs = name === 'Screen' ? { 'Math.jack': BOOK['Math.jack'] } : {}
  for await (const verdict of judgeOs({ ...needs, ...files }, { first: name })) {
    if (!verdict.passed) return verdict
  }
}

test.each([
  ['the bundled OS', OS_SOURCES],
  ["the book's algorithms", BOOK],
])('nothing is found in %s', async (_, files) => {
  const verdicts = await judge(files)
  expect(verdicts).toHaveLength(44)
  expect(verdicts.filter(({ passed, note }) => !passed || note)).toEqual([])
})

test('nor in an `Output` that draws a cursor', async () => {
  const output = BOOK['Output.jack']
    .replace('let column = 0; return;', 'let column = 0; do Output.draw(287); return;')
    .replace('let row = i;', 'do Output.draw(32); let row = i;')
    .replace('let column = j; do Output.draw(32);', 'let column = j; do Output.draw(287);')
    .replace('{ do Output.println(); }', '{ do Output.nextRow(); } do Output.draw(287);')
    .replace(
      'function void println() {',
      `function void println() { do Output.draw(32); do Output.nextRow(); do Output.draw(287); return; }
      function void nextRow() {`,
    )
    .replace('let column = Math.max(column - 1, 0);', 'do Output.moveCursor(row, column - 1);')
  expect(await failuresOf({ 'Output.jack': output })).toEqual([])
})

const REPEATED_ADDITION = `if (y < 0) { return -Math.multiply(x, -y); }
  while (y > 0) { let sum = sum + x; let y = y - 1; } while (false) {`

// biome-ignore format: a bug to a line
const BUGS = [
  ['Math.multiply', 'j < 16', 'j < 15', 'os-wrong-result'],
  ['Math.multiply', 'while (j < 16) {', REPEATED_ADDITION, 'os-slow'],
  ['Math.divide', '(y > x) | (y < 0)', 'y > x', 'os-fault'],
  ['Math.divide', '(x < 0) = (y < 0)', '~((x < 0) | (y < 0))', 'os-wrong-result'],
  ['Math.divide', 'if ((y > x) | (y < 0)) {', 'while (~(x < y)) { let x = x - y; let q = q + 1; } return q; if (y) {', 'os-slow'],
  ['Math.sqrt', ' & (square > 0)', '', 'os-wrong-result'],
  ['Math.sqrt', 'while (j > -1) {', 'while ((root < 181) & ~((root + 1) * (root + 1) > x)) { let root = root + 1; } while (false) {', 'os-slow'],
  ['Math.max', 'a > b', '(a - b) > 0', 'os-wrong-result'],
  ['Math', 'Array.new(16)', 'Array.new(15)', 'os-heap'],
  ['Memory.peek', 'return ram[address]', 'return ram[address & 16383]', 'os-wrong-result'],
  ['Memory.alloc', 'free[1] - (size + 2)', 'free[1] - (size + 1)', 'os-heap'],
  ['Memory.alloc', '14334', '14336', 'os-heap'],
  ['Memory.deAlloc', 'let last[0] = block;', '', 'os-fault'],
  ['Memory.deAlloc', 'let block[1] = size;', 'let block[1] = size + 2;', 'os-heap'],
  ['Array.new', 'alloc(size)', 'alloc(size - 1)', 'os-heap'],
  ['Array.dispose', 'do Memory.deAlloc(this);', '', 'os-heap'],
  ['String.new', 'Math.max(capacity, 1)', 'capacity', 'os-fault'],
  ['String.new', 'let count = 0;\n', '', 'os-wrong-result'],
  ['String.appendChar', 'Math.max(capacity, 1)', 'Math.max(capacity - 1, 1)', 'os-heap'],
  ['String.intValue', ' & (codes[i] < 58)', '', 'os-wrong-result'],
  ['String.setInt', 'let count = 0; //', '//', 'os-heap'],
  ['String.setInt', 'value > 9', 'value > 10', 'os-wrong-result'],
  ['String.dispose', 'do codes.dispose();', '', 'os-heap'],
  ['String.backSpace', '129', '8', 'os-wrong-result'],
  ['Screen.drawPixel', 'let black = true;', '', 'os-wrong-screen'],
  ['Screen.drawPixel', 'word[0] | Math', 'word[0] + Math', 'os-wrong-screen'],
  ['Screen.clearScreen', '8192', '8191', 'os-wrong-screen'],
  ['Screen.drawLine', '~(a > dx)', '(a < dx)', 'os-wrong-screen'],
  ['Screen.drawLine', '(toY < y) | 1', '1', 'os-wrong-screen'],
  ['Screen.drawRectangle', '~(top > bottom)', 'top < bottom', 'os-wrong-screen'],
  ['Screen.drawCircle', '~(dy > r)', 'dy < r', 'os-wrong-screen'],
  ['Output.printChar', '(word[0] & 255)', 'word[0]', 'os-wrong-screen'],
  ['Output.printChar', 'column = 64', 'column = 63', 'os-wrong-screen'],
  ['Output.printChar', 'do Output.draw(c);', 'if (~(c = 65)) { do Output.draw(c); }', 'os-wrong-screen'],
  ['Output.moveCursor', 'do Output.draw(32);', '', 'os-wrong-screen'],
  ['Output.printString', 'i < s.length()', 'i < (s.length() - 1)', 'os-wrong-screen'],
  ['Output.printInt', 'String.new(6)', 'String.new(5)', 'os-fault'],
  ['Output.backSpace', 'column - 1', 'column - 2', 'os-wrong-screen'],
  ['Keyboard.keyPressed', '24576', '24575', 'os-wrong-result'],
  ['Keyboard.readChar', 'while (Keyboard.keyPressed() > 0) {}', '', 'os-wrong-result'],
  ['Keyboard.readChar', 'if (c < 128) { do Output.printChar(c); }', '', 'os-wrong-result'],
  ['Keyboard.readLine', 'do line.eraseLastChar();', '', 'os-wrong-result'],
  ['Keyboard.readLine', 'do Output.printString(prompt);', '', 'os-wrong-screen'],
  ['Sys.init', 'do Screen.init();', '', 'os-start-up'],
  ['Sys.init', 'do Main.main(); do Sys.halt();', 'do Main.main();', 'os-wrong-result'],
  ['Sys.wait', 'while (duration > 0) { let i = 50;', 'let i = 50; while (duration > 0) { let duration = 0;', 'os-wrong-result'],
  ['Sys.wait', 'while (duration > 0) { let i = 50;', 'let duration = duration * 100; while (duration > 0) {', 'os-wrong-result'],
  ['Sys.error', 'do Sys.halt(); //', '//', 'os-wrong-result'],
  ['Sys.error', 'do Output.printInt(code);', '', 'os-wrong-screen'],
]

test.each(BUGS)('a bug in %s is caught: %s', async (program, right, wrong, mistake) => {
  const [name] = program.split('.')
  const verdict = await firstFailure(name, planted(name, right, wrong))
  expect(verdict).toMatchObject({
    program,
    mistake,
    file: `${name}.jack`,
    line: expect.any(Number),
  })
})

describe('a verdict', () => {
  test('names the call, both values and the line', async () => {
    expect(await firstFailure('Math', planted('Math', 'a > b', 'a < b + 0'))).toMatchObject({
      message: '`Math.max(2, 1)` gives 1, expected 2',
      line: 13,
    })
  })

  test("is not swayed by another class's fault, even one whose added functions it calls", async () => {
    const files = {
      ...planted('Math', 'j < 16', 'j < 2'),
      'Memory.jack': 'class Memory {',
      'Screen.jack': BOOK['Screen.jack'].replace(/function void drawCircle.*/s, '}'),
      'String.jack': BOOK['String.jack'],
    }
    expect((await failuresOf(files)).map(({ program, mistake }) => [program, mistake])).toEqual([
      ['Math.multiply', 'os-wrong-result'],
      ['Math.divide', expect.any(String)],
      ['Math.sqrt', 'os-wrong-result'],
      ['Memory', 'os-does-not-compile'],
      ['Screen.drawCircle', 'os-missing'],
    ])
  })

  test('says where the cause may lie elsewhere', async () => {
    const [, divide] = await failuresOf(planted('Math', 'j < 16', 'j < 2'))
    expect(divide.message).toContain('The cause may be in `Math.multiply`')
    const unset = await firstFailure('String', planted('String', 'let count = 0;\n', ''))
    expect(unset.message).toContain('holds zeros')
  })

  test('names a class that is called before its `init`, where that does harm', async () => {
    const sys = planted('Sys', 'Memory.init(); do Math.init', 'Math.init(); do Memory.init')
    expect(await failuresOf(sys)).toEqual([])
    expect(await failuresOf({ ...sys, 'Math.jack': BOOK['Math.jack'] })).toMatchObject([
      { program: 'Sys.init', line: 3, message: expect.stringContaining('before `Memory.init`') },
    ])
  })

  test('is given on a file in any letter case, and a folder with no class fails', async () => {
    expect(await judge({ 'array.JACK': BOOK['Array.jack'] })).toMatchObject([
      { program: 'Array.new', passed: true },
      { program: 'Array.dispose', passed: true },
    ])
    expect(await judge({ 'Main.jack': '' })).toMatchObject([{ mistake: 'os-missing' }])
  })
})

test('a given program runs on the classes, and passes only if it uses one', async () => {
  const program = (path, body) => ({
    path,
    name: path,
    files: { 'Main.jack': `class Main { function void main() { ${body} return; } }` },
  })
  const programs = [
    program('Right', 'do Array.new(5);'),
    program('Wrong', 'do Array.new(2);'),
    program('Unused', ''),
    program('Broken', 'do Math.sqrt(-1);'),
  ]
  const files = planted('Array', 'return Memory', 'do Math.sqrt(size - 3); return Memory')
  expect((await judge(files, { programs })).map(({ mistake }) => mistake)).toEqual([
    null,
    'os-fault',
    'os-not-used',
    'os-not-used',
  ])
})
