import { MAX_NESTING, sourceFile } from '@nandpack/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseScript } from './parse.ts'
import { runScript } from './run-script.ts'

const parse = (text) => parseScript(sourceFile('T.tst', text))

test('a block of nothing but steps is one step', () => {
  const { statements } = parse('repeat 1000 { ticktock; repeat 3 { ticktock, ticktock; } }')
  expect(statements).toMatchObject([{ op: 'step', count: 7000 }])
})

test('comments, odd line ends and a missing last terminator change nothing', () => {
  const messy =
    '\uFEFF/* a\r\nb */ load "my file.asm", // c\r/ d\rset RAM[0]\t%XFFFF;repeat 2{output-list A}'
  expect(parse(messy).statements).toMatchObject([
    { op: 'load', file: 'my file.asm', line: 2, column: 6 },
    { op: 'set', variable: 'RAM[0]', value: -1, line: 4 },
    { op: 'repeat', body: [{ columns: [{ format: 'B', left: 1, width: 1, right: 1 }] }] },
  ])
})

test.each(['\u00a0', '\u200b'])('the pasted space %j is a blank', (space) => {
  const text = ' set A 1 ; ticktock ;'
  expect(parse(text.replaceAll(' ', space)).statements).toEqual(parse(text).statements)
})

test.each([
  ['load A.asm; ticktock;', 'cpu'],
  ['load;', 'vm'],
  ['set sp 256, vmstep;', 'vm'],
  ['load And.hdl, set a 0, eval;', 'hardware'],
  ['load Computer.hdl, ROM32K load Max.hack, tick, tock;', 'hardware'],
  ['output-list a b; set a 1, eval, output;', 'hardware'],
])('%s is for the %s', (text, machine) => {
  expect(parse(text)).toMatchObject({ machine, diagnostics: [] })
})

test.each([
  ['load A.asm,\n tick;', 'script-mixed-machines', 2, 2],
  ['Output;', 'script-unknown-command', 1, 1],
  ['output;', 'script-no-columns', 1, 1],
  ['set A 1\nset D 2;', 'script-syntax', 2, 1],
  ['output-list A\nset D 2;', 'script-syntax', 2, 1],
  ['set A 1.9;', 'script-bad-value', 1, 7],
  ['set A 65536;', 'script-bad-value', 1, 7],
  ['output-list A%D1.0.1;', 'script-bad-column', 1, 13],
  ['output-list A%D1.99999999999.1;', 'script-bad-column', 1, 13],
  ['while A != 1 { ticktock; }', 'script-syntax', 1, 9],
  ['repeat 2 {\nticktock;', 'script-syntax', 1, 10],
  ['ticktock; }', 'script-syntax', 1, 11],
  ['echo "a\n";', 'script-unclosed-string', 1, 6],
  ['ticktock; /* a', 'unclosed-comment', 1, 11],
  ['ticktock; vmstep;', 'script-mixed-machines', 1, 11],
  ['l\0o\0a\0d\0', 'not-text', 1, 1],
])('%j is refused as %s', (text, code, line, column) => {
  expect(parse(text).diagnostics).toMatchObject([{ code, line, column }])
})

test('nesting has a limit', () => {
  const nested = (depth) => `${'repeat 1 {'.repeat(depth)} set A 1; ${'}'.repeat(depth)}`
  expect(parse(nested(MAX_NESTING)).diagnostics).toEqual([])
  expect(parse(nested(100_000)).diagnostics).toMatchObject([{ code: 'nested-too-deeply' }])
})

test('any input gives a verdict', () => {
  const words =
    `load output-file compare-to output-list output set ticktock vmstep repeat while echo
    breakpoint , ; ! { } = <> < " / /* */ A.asm A.vm A.cmp RAM[0] RAM[99999] ROM[1] local[2] A PC
    time line sp %D1.2.3 D%X1.4.1 0 3 -1 %B11 __proto__`.split(/\s+/)
  const commands = `load A.asm|load|load A.vm|compare-to A.cmp|output-list A RAM[1]%D1.2.1|output|
    output-list line%S1.4.1 that[9]|set PC 9|set ROM[3] -1|set sp -4|set line 1|set local 30000|
    repeat 5 {ticktock}|repeat 5 {vmstep}|while PC < 2 {ticktock}`.split(/\|\s*/)
  const joined = (parts, glue) => fc.array(fc.constantFrom(...parts)).map((all) => all.join(glue))
  const scripts = fc.oneof(fc.string({ unit: 'binary' }), joined(words, ' '), joined(commands, ';'))
  const property = fc.property(scripts, fc.string(), (script, cmp) => {
    const vm = 'function A.f 1\npush local 0\nreturn'
    const files = { 'A.vm': vm, 'A.asm': '@1\nM=1', 'A.tst': script, 'A.cmp': cmp }
    expect(runScript({ files }, 'A.tst', { maxCycles: 1000 }).message).not.toBe('')
  })
  fc.assert(property, { seed: 1, numRuns: 1500 })
})
