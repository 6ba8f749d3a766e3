import { join } from 'node:path'
import { assemble, formatHack } from '@nandpack/assembler'
import { compile } from '@nandpack/compiler'
import { expect, test } from 'vitest'
import { jackMain, storing, workspace } from './bin.ts'

const SYS = 'function Sys.init 0\ncall Main.main 0\nlabel END\ngoto END\n'
const MAIN = `function Main.main 0\n${storing(7)}push constant 0\nreturn\n`
const PROGRAM = { 'P/Main.vm': MAIN, 'P/Sys.vm': SYS }

const longProgram = (stores: number) =>
  Array.from({ length: stores }, (_, n) => `${storing(n + 2)}label L${n}\n`).join('')

test('writes the ROM as .hack and .asm, and nothing among the sources', () => {
  const { nandpack, read, list } = workspace(PROGRAM)
  const program = compile({ 'Main.vm': MAIN, 'Sys.vm': SYS })
  const { status, records } = nandpack('build', 'P', '--listing', '--json')
  expect(status).toBe(0)
  expect(records).toEqual([
    {
      name: 'P',
      path: 'P',
      passed: true,
      outputs: ['P.hack', 'P.asm', 'P.lst'].map((file) => join('build', file)),
      diagnostics: [],
      words: program.rom.length,
      compiled: ['Main.vm', 'Sys.vm'],
      warnings: 0,
      ms: expect.any(Number),
    },
  ])
  expect(list('build')).toEqual(['.nandpack', 'P.asm', 'P.hack', 'P.lst'])
  expect(read('build/P.hack')).toBe(formatHack(program))
  expect(assemble(read('build/P.asm')).rom).toEqual(program.rom)
  expect(list('P')).toEqual(['Main.vm', 'Sys.vm'])
})

test('says which files the cache did not serve', () => {
  const { nandpack, write } = workspace(PROGRAM)
  const compiled = (...flags: string[]) =>
    nandpack('build', 'P', '--json', '--cache-dir', 'cache', ...flags).records[0].compiled
  expect(compiled()).toEqual(['Main.vm', 'Sys.vm'])
  expect(compiled()).toEqual([])
  write('P/Main.vm', MAIN.replace('7', '8'))
  expect(compiled()).toEqual(['Main.vm'])
  expect(compiled('--no-cache')).toEqual(['Main.vm', 'Sys.vm'])
})

test('a failed build names its errors, removes its old output, and the others are still built', () => {
  const { nandpack, write, list } = workspace({ ...PROGRAM, 'Q/Q.vm': storing(1) })
  nandpack('build', 'P')
  write('P/Main.vm', MAIN.replace('push', 'pussh'))
  const { status, stderr } = nandpack('build', 'P', 'Q')
  expect(status).toBe(1)
  expect(stderr).toMatch(/^P.Main\.vm:2:1: error: .*\n(.*\n)*Did you mean `push`/)
  expect(list('build')).toEqual(['.nandpack', 'Q.asm', 'Q.hack'])
})

test('a program that outgrows the ROM loses its .hack, and is told what to try', () => {
  const { nandpack, write, list } = workspace({ 'P/P.vm': storing(1) })
  nandpack('build', 'P')
  write('P/P.vm', longProgram(9000))
  const { status, stderr } = nandpack('build', 'P')
  expect(status).toBe(1)
  expect(stderr).toMatch(/No mode fits: the smallest, `size`, takes \d+ words/)
  expect(list('build')).toEqual(['.nandpack', 'P.asm'])
})

test('two programs of one name, named one by one, are refused before anything is written', () => {
  const { nandpack, list } = workspace({
    'ann/Sum/Main.vm': storing(1),
    'bob/sum/Main.vm': storing(2),
  })
  const { status, stderr } = nandpack('build', 'ann/Sum', 'bob/sum')
  expect(status).toBe(2)
  expect(stderr).toMatch(/ann.Sum and bob.sum/)
  expect(list()).toEqual(['ann', 'bob'])
})

test("a tree's folders are kept in the output, so its programs may share a name", () => {
  const { nandpack, read } = workspace({
    '05/Add.hack': '0000000000000001\n',
    '05/Max.hack': '0000000000000010\n',
    '06/add/Add.asm': '@3\n',
    '09/Add/Main.jack': jackMain(''),
  })
  const { status, records } = nandpack('build', '.', '--json', '--emit-vm')
  expect(status).toBe(0)
  const roms = ['05/Add', '05/Max', '06/add/add', '09/Add/Add'].map((stem) =>
    join('build', `${stem}.hack`),
  )
  expect(records.map(({ outputs }) => outputs[0])).toEqual(roms)
  expect(roms.slice(0, 3).map((rom) => Number.parseInt(read(rom), 2))).toEqual([1, 2, 3])
  expect(read('build/09/Add/Main.vm')).toContain('function Main.main')
  const some = nandpack('build', '05', '06', '--json', '-o', 'some').records
  expect(some.map(({ outputs }) => outputs[0])).toEqual(
    roms.slice(0, 3).map((rom) => rom.replace('build', 'some')),
  )
})

test('--json gives every diagnostic with its range, and a line for a program that fails', () => {
  const { nandpack } = workspace({
    'P/Main.vm': 'push constant 1\n  pussh local 0\n',
    'Q/Q.vm': storing(1),
  })
  const { status, records } = nandpack('build', 'P', 'Q', '--json')
  expect(status).toBe(1)
  expect(records).toMatchObject([
    { name: 'P', passed: false, words: null, outputs: [] },
    { name: 'Q', passed: true, diagnostics: [] },
  ])
  expect(records[0].diagnostics).toEqual([
    {
      code: 'vm-unknown-command',
      severity: 'error',
      message: expect.stringContaining('pussh'),
      remedy: expect.stringContaining('push'),
      file: join('P', 'Main.vm'),
      line: 2,
      column: 3,
      endLine: 2,
      endColumn: 8,
    },
  ])
})

test('a tree is built program by program, and its own output is no program', () => {
  const { nandpack, remove } = workspace({
    ...PROGRAM,
    'max/Max.asm': '@1\n',
    'max/MaxL.asm': '@2\n',
  })
  const names = (...flags: string[]) =>
    nandpack('build', '.', '--json', ...flags).records.map(({ name }) => name)
  expect(names()).toEqual(['P', 'Max', 'MaxL'])
  expect(names()).toEqual(['P', 'Max', 'MaxL'])
  remove('build')
  expect(names('-o', '.')).toEqual(['P', 'Max', 'MaxL'])
  expect(names('-o', '.')).toEqual(['P', 'Max', 'MaxL'])
})

test('an input is never replaced or removed, even in a folder named as the output', () => {
  const files = {
    'A.asm': '// mine\n@1\n',
    'A.hack': '0000000000000010\n',
    'B.asm': 'oops\n',
    'T/T.vm': 'typo\n',
    'T/T.asm': '// my own translation\n',
    'H/H.hack': '0000000000000011\n',
    'V/V.vm': `// mine\n${storing(1)}`,
  }
  const { nandpack, read, link } = workspace(files)
  link('L/B.asm', '../B.asm')
  for (const path of ['A.hack', 'B.asm', 'L/B.asm']) nandpack('build', path, '-o', '.')
  nandpack('build', 'V', '-o', 'V', '--emit-vm')
  nandpack('build', 'T', '-o', 'T')
  nandpack('build', 'H', '-o', 'H', '--os', 'missing')
  for (const [name, text] of Object.entries(files)) expect(read(name)).toBe(text)
})

test('sources in the default output folder get no output among them', () => {
  const { nandpack, list } = workspace({ 'build/Main.vm': storing(1) })
  expect(nandpack('build', 'build').status).toBe(2)
  expect(list('build')).toEqual(['Main.vm'])
})

test('--emit-vm writes the classes but not the OS, and keeps those of two programs apart', () => {
  const { nandpack, read, list } = workspace({
    'A/Main.jack': jackMain(''),
    'B/hello.nut': '(def main () () (Sys.halt))',
  })
  nandpack('build', 'A', '--emit-vm', '-o', 'one')
  expect(list('one')).toEqual(['.nandpack', 'A.asm', 'A.hack', 'Main.vm'])
  nandpack('build', 'A', 'B', '--emit-vm')
  expect(read('build/A/Main.vm')).toBe('function Main.main 0\npush constant 0\nreturn\n')
  expect(read('build/B/Main.vm')).toContain('call Sys.halt 0')
})

test('--sizes accounts for every word', () => {
  const { nandpack } = workspace(PROGRAM)
  const [{ words, functions }] = nandpack('build', 'P', '--sizes', '--json').records
  expect(functions.reduce((sum, size) => sum + size.words, 0)).toBe(words)
  expect(nandpack('build', 'P', '--sizes').stdout).toMatch(/\d+ +[\d.]+% .* Main\.main/)
})

test('awkward paths are ordinary', () => {
  const name = `my "game" #1 é's`
  const { nandpack, list } = workspace({ [`${name}/Main.vm`]: storing(1) })
  expect(nandpack('build', `${name}/`, '-o', 'ü #').status).toBe(0)
  expect(list('ü #')).toEqual(['.nandpack', `${name}.asm`, `${name}.hack`])
})

test('an output folder that cannot be made is a plain error', () => {
  const { nandpack } = workspace({ ...PROGRAM, out: 'a file' })
  const { status, stderr } = nandpack('build', 'P', '-o', 'out/below')
  expect(status).toBe(1)
  expect(stderr).toMatch(/out.below.P\.hack: error: .*: (not a|no such file or) directory/)
})
