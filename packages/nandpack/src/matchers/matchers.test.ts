import { compile } from '@nandpack/compiler'
import { createHarness, runScript } from '@nandpack/scripts'
import { expect, test } from 'vitest'
import { matchers } from './index.ts'

expect.extend(matchers)

function ran(body) {
  const jack = `class Main { static int n; function void main() { ${body} return; } }`
  const harness = createHarness(compile({ 'Main.jack': jack }))
  harness.run()
  return harness
}

function failure(assertion) {
  try {
    assertion()
  } catch ({ message, expected, actual }) {
    return { message, expected, actual }
  }
}

test('scripts', () => {
  const script = 'compare-to T.cmp, output-list D%D0.1.0; repeat 2 { ticktock; } output;'
  const files = {
    'T.asm': '@7\nD=A',
    'T.tst': script,
    'T.cmp': '|D|\n|7|',
    'Idle.tst': 'ticktock;',
  }
  expect(compile(files)).toPassScripts()
  expect(createHarness(compile(files))).toPassScript('T.tst')
  expect(compile(files)).not.toPassScript('Idle.tst')
  expect(compile({ 'T.asm': '@7' })).not.toPassScripts()
  expect(failure(() => expect(compile({ ...files, 'T.asm': '@8\nD=A' })).toPassScripts())).toEqual({
    message: expect.stringContaining('T.tst: Comparison failure at line 2'),
    expected: 'D = 7',
    actual: 'D = 8',
  })
})

test('a broken file that a script names fails beside sources that pass', () => {
  const program = compile({
    'T.vm': 'push constant 7\npop temp 0',
    'T.asm': '@5\nM=0',
    'T.tst': `load T.asm, compare-to T.cmp, output-list RAM[5]%D0.1.0; set RAM[0] 256,
      repeat 50 { ticktock; } output;`,
    'T.cmp': '|R|\n|7|',
  })
  expect(createHarness(program).test()).toMatchObject([
    { ran: 'sources', passed: true },
    { ran: 'T.asm', passed: false },
  ])
  expect(runScript(program, 'T.tst').passed).toBe(false)
  expect(failure(() => expect(program).toPassScripts()).message).toContain('T.tst (T.asm): ')
  expect(program).not.toPassScript('T.tst')
  expect(program).toPassScripts({ fromSources: true })
})

test('RAM', () => {
  const harness = ran('let n = -1; do Memory.poke(8001, 4);')
  expect(harness).toHaveRam({ 'Main.n': 0xffff, 8000: [0, 4] })
  expect(failure(() => expect(harness).toHaveRam({ 8000: [0, 5] }))).toEqual({
    message: 'RAM[8001] is 4, expected 5',
    expected: { 'RAM[8000]': 0, 'RAM[8001]': 5 },
    actual: { 'RAM[8000]': 0, 'RAM[8001]': 4 },
  })
  expect(() => expect(harness.program).not.toHaveRam({ 0: 1 })).toThrow('needs a harness')
})

test('text', () => {
  const harness = ran('do Output.printString("Score: "); do Output.printInt(1 / n);')
  expect(harness).toShowText('Score:')
  expect(harness).toShowText(/ERR\d/)
  expect(harness).not.toShowText('')
  expect(failure(() => expect(harness).toShowText('Score: 1'))).toMatchObject({
    message: expect.stringContaining('division by zero'),
    actual: 'Score: ERR3',
  })
})

test('pictures', () => {
  const harness = ran('do Screen.drawLine(15, 5, 16, 6);')
  expect(harness).toShowPicture('.#. ..#', { x: 14, y: 5 })
  expect(failure(() => expect(harness).toShowPicture(['#.', '##'], { x: 15, y: 5 }))).toEqual({
    message: 'The screen differs from the picture, first at pixel (15, 6)',
    expected: '#.\n##',
    actual: '#.\n.#',
  })
  expect(() => expect(harness).toShowPicture('..', { x: 511, y: 0 })).toThrow('does not fit')
})
