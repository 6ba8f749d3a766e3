import { expect, test } from 'vitest'
import { courseChip, SOLVED } from '../../packages/hdl/src/fixtures/solved.ts'
import { BROKEN_NOT, chipFolder } from '../support/chips.ts'
import { eventually, submission, workspace } from './bin.ts'

test('`test` takes a tree or one chip, and counts Nands through earlier projects', () => {
  const { nandpack } = workspace({
    ...chipFolder('01'),
    '02/HalfAdder.hdl': SOLVED['HalfAdder.hdl'],
    'tools/Or.hdl': 'CHIP Or { IN a, b; OUT out; BUILTIN Or; }',
  })
  const all = nandpack('test', '.')
  expect(all.stdout).toContain('on every input. 6 Nands, longest path 3, with your earlier chips')
  expect(all).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 scripts and 4 chips: 7 passed'),
  })
  expect(nandpack('test', '01/And.hdl', '--json').records).toMatchObject([
    { script: expect.stringContaining('And.tst'), passed: true },
    { script: expect.stringContaining('And.hdl'), passed: true, nands: 2, longestPath: 2 },
  ])
})

test('`watch` tests the chips that use an edited part, and only those', async () => {
  const { start, write } = workspace({
    ...chipFolder('01'),
    '01/Spare.hdl': 'CHIP Spare { PARTS: }',
  })
  const { records, output } = start('watch', '01', '--json')
  const last = () => eventually(() => records().at(-1))
  await last().toMatchObject({ passed: true })
  write('01/Not.hdl', BROKEN_NOT)
  await last().toMatchObject({
    passed: false,
    tested: ['And.tst', 'Not.tst', 'And.hdl', 'Not.hdl'],
  })
  write('01/Xor.hdl', `${SOLVED['Xor.hdl']}// saved`)
  await last().toMatchObject({ passed: false, tested: ['Xor.tst', 'Xor.hdl'] })
  write('01/Not.hdl', SOLVED['Not.hdl'])
  await last().toMatchObject({ passed: true })
  write('01/Spare.hdl', 'CHIP Spare { PARTS: Nott(); }')
  await last().toMatchObject({ passed: false, tested: [] })
  await eventually(() => output.stderr).toContain('There is no chip `Nott`')
})

test('`build` checks chips, and writes nothing for them', () => {
  const { nandpack, list } = workspace({
    ...chipFolder('01'),
    '01/Or.hdl': courseChip('Or', 'Not(in=x, out=out);'),
  })
  expect(nandpack('build', '01/And.hdl').status).toBe(0)
  const { status, records } = nandpack('build', '01', '--json')
  expect(status).toBe(1)
  expect(records.filter(({ passed }) => !passed)).toMatchObject([
    { name: 'Or', diagnostics: [{ code: 'hdl-no-source', line: 3, column: 8 }] },
  ])
  expect(list()).toEqual(['01'])
})

test("`grade` gives a point for each of the teacher's scripts, for the student's own chips", () => {
  const { nandpack } = workspace({
    ...chipFolder('tests/01'),
    'tests/05/Computer.tst':
      'load Computer.hdl, compare-to Computer.cmp, output-list RAM16K[0]%D0.5.0; ROM32K load One.hack, repeat 2 { tick, tock; } output;',
    'tests/05/Computer.cmp': '|RAM16|\n|    1|\n',
    'tests/05/One.hack': '0000000000000000\n1110111111001000\n',
    ...chipFolder('class/ann/week1'),
    'class/ann/demo/Xor.hdl': courseChip('Xor', ''),
    'class/ann/5/Computer.hdl': SOLVED['Computer.hdl'],
    'class/ann/5/One.hack': '0000000000000000\n',
    'class/bob/Not.hdl': BROKEN_NOT,
    'class/bob/Not.cmp': '|out|\n| 1 |\n',
    'class/bob/Xor.hdl': courseChip('Xor', ''),
    'class/bob/Computer.hdl': SOLVED['Computer.hdl'],
    'class/bob/Memory.hdl': courseChip('Memory', ''),
    // Wrong only where the script does not look.
    'class/cat/Xor.hdl': courseChip('Xor', 'Nand(a=a, b=b, out=out);'),
  })
  const { records } = nandpack('grade', 'class', '--tests', 'tests', '--json')
  expect(records.map(({ student, passed, total }) => [student, passed, total])).toEqual([
    ['ann', 4, 4],
    ['bob', 0, 4],
    ['cat', 1, 4],
  ])
})

test('testing a program loads no simulator', () => {
  const { nandpack, env, read } = workspace({
    ...submission('P'),
    ...chipFolder('01'),
    'probe.cjs': `const fs = require('node:fs')
process.on('exit', () => fs.writeFileSync('code', Object.keys(require.cache).map((file) => fs.readFileSync(file)).join()))`,
  })
  env.NODE_OPTIONS = '--require ./probe.cjs'
  const loadsIt = (path: string) =>
    nandpack('test', path).status === 0 && read('code').includes('hdl-sliced-wire')
  expect([loadsIt('P'), loadsIt('01')]).toEqual([false, true])
})
