import { describe, expect, test } from 'vitest'
import { runScript } from './run-script.ts'

describe.each([
  ['the CPU', 'load T.asm', 'ticktock'],
  ['the VM', 'load', 'vmstep'],
])('a script for %s', (_, load, step) => {
  function run(body, options) {
    const files = {
      'Main.jack': `class Main { static Array s; function void main() { var Array a; var String t;
        ${body} do Memory.poke(8000, 1); return; } }`,
      'T.tst': `${load}, compare-to T.cmp, output-list RAM[8000]%D0.1.0; repeat 3000000 { ${step}; } output;`,
      'T.cmp': '|R|\n|1|',
    }
    return runScript(
      { name: 'T', files, options: { optimize: options?.optimize } },
      'T.tst',
      options,
    )
  }

  test('fails at null', () => {
    expect(run('let s[0] = 1;').fault).toMatchObject({ kind: 'null-array', source: { line: 2 } })
    expect(run('do t.eraseLastChar();').message).toContain('`t` is null at Main.jack:2')
  })

  test('checks the heap when asked', () => {
    const overrun = 'let a = Array.new(2); let s = Array.new(2); let a[2] = 1;'
    expect(run(overrun).passed).toBe(true)
    for (const optimize of ['standard', 'speed']) {
      expect(run(overrun, { checkMemory: true, optimize }).message).toContain('`a[2]` is written')
    }
    expect(run('let s = Array.new(1); let a = Array.new(2);', { checkMemory: true })).toMatchObject(
      {
        passed: true,
        notes: ['Leaked 2 words in 1 block allocated at Main.jack:2.'],
      },
    )
  })
})

test('a script on assembly says that memory was not checked', () => {
  const script =
    'load T.asm, compare-to T.cmp, output-list D%D0.1.0; repeat 2 { ticktock; } output;'
  const files = { 'T.asm': '@7\nD=A', 'T.tst': script, 'T.cmp': '|D|\n|7|' }
  expect(runScript({ files }, 'T.tst', { checkMemory: true }).notes[0]).toContain('not checked')
})
