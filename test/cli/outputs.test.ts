import { existsSync, lstatSync } from 'node:fs'
import { expect, test } from 'vitest'
import { jackMain, storing, submission, workspace } from './bin.ts'

const MINE = '// my own work\n@1\n'
const BALL = 'class Ball { function int size() { return 3; } }\n'
const GAME = { 'G/Main.jack': jackMain(''), 'G/Ball.jack': BALL }

test.each(['G.hack', 'G.asm', 'G.lst', 'Ball.vm'])(
  'a %s that we did not write is named and kept',
  (file) => {
    const { nandpack, read, write, list } = workspace({ ...GAME, [file]: MINE })
    const build = () => nandpack('build', 'G', '-o', '.', '--listing', '--emit-vm', '--json')
    const { status, stderr, records } = build()
    expect(status).toBe(1)
    expect(stderr).toContain(`${file}: error:`)
    expect(records[0].diagnostics).toMatchObject([{ code: 'not-our-file', file }])
    write('G/Main.jack', 'class {')
    expect(build().status).toBe(1)
    expect([list(), read(file)]).toEqual([['G', file].sort(), MINE])
  },
)

test('a disassembly does not replace the source that its .hack came from', () => {
  const { nandpack, read } = workspace({ 'Max.asm': MINE })
  nandpack('build', 'Max.asm')
  const { status, stderr } = nandpack('build', 'build/Max.hack', '-o', '.')
  expect([status, read('Max.asm')]).toEqual([1, MINE])
  expect(stderr).toContain('Max.asm: error:')
})

test('a rebuild replaces our own files, with no cache and beside the source too', () => {
  const { nandpack, read, write } = workspace({ 'Max.asm': '@1\n' })
  const build = () => nandpack('build', 'Max.asm', '-o', '.', '--no-cache').status
  expect(build()).toBe(0)
  // As Git checks it out on Windows.
  write('Max.hack', read('Max.hack').replaceAll('\n', '\r\n'))
  write('Max.asm', '@2\n')
  expect([build(), read('Max.hack'), read('Max.asm')]).toEqual([0, '0000000000000010\n', '@2\n'])
})

test('an output that the user has edited is theirs', () => {
  const { nandpack, read, write, list } = workspace({ 'P/P.vm': storing(1) })
  nandpack('build', 'P')
  const edited = `${read('build/P.asm')}// tuned\n`
  write('build/P.asm', edited)
  expect(nandpack('build', 'P').stderr).toMatch(/P\.asm: error: .*\[not-our-file\]/)
  write('P/P.vm', 'typo\n')
  nandpack('build', 'P')
  expect([list('build'), read('build/P.asm')]).toEqual([['.nandpack', 'P.asm'], edited])
})

test('without its record, a file is ours only if it is what we would write', () => {
  const { nandpack, write, remove } = workspace({ 'P/P.vm': storing(1) })
  nandpack('build', 'P')
  remove('build/.nandpack')
  expect(nandpack('build', 'P').status).toBe(0)
  write('build/.nandpack/P.hack.json', 'damaged')
  write('P/P.vm', storing(2))
  expect(nandpack('build', 'P').stderr).toMatch(/P\.hack: error: .*\[not-our-file\]/)
})

test.skipIf(process.platform === 'win32')('a link is not replaced', () => {
  const { nandpack, link, path } = workspace({ 'P/P.vm': storing(1) })
  link('build/P.hack', '../elsewhere.hack')
  expect(nandpack('build', 'P').status).toBe(1)
  expect(lstatSync(path('build/P.hack')).isSymbolicLink()).toBe(true)
})

test("a build leaves none of its program's older files, and all of the others", () => {
  const { nandpack, write, remove, list } = workspace({ ...GAME, 'build/Mine.vm': MINE })
  write('L/Lib.jack', BALL.replace('Ball', 'Lib'))
  nandpack('build', 'L', '--emit-vm')
  const others = list('build')
  expect(others).toContain('Lib.vm')
  nandpack('build', 'G', '--emit-vm', '--listing')
  remove('G/Ball.jack')
  nandpack('build', 'G', '--emit-vm')
  expect(list('build')).toEqual([...others, 'G.asm', 'G.hack', 'Main.vm'].sort())
  write('G/Main.jack', 'class {')
  nandpack('build', 'G', '--emit-vm')
  expect(list('build')).toEqual(others)
})

test('classes that are emitted among the sources follow them', () => {
  const { nandpack, read, write, remove, path } = workspace(GAME)
  const build = () => nandpack('build', 'G', '-o', 'G', '--emit-vm')
  build()
  write('G/Main.jack', jackMain('do Ball.size();'))
  expect(build()).toMatchObject({ status: 0, stderr: '' })
  expect(read('G/Main.vm')).toContain('call Ball.size')
  remove('G/Ball.jack')
  write('G/Main.jack', jackMain(''))
  expect([build().status, existsSync(path('G/Ball.vm'))]).toEqual([0, false])
})

test('an output that has become an input is kept', () => {
  const { nandpack, remove, list } = workspace(GAME)
  nandpack('build', 'G', '--emit-vm', '-o', 'copy/G')
  remove('G')
  expect(nandpack('build', 'copy/G', '-o', 'copy/G').status).toBe(0)
  expect(list('copy/G')).toEqual(['.nandpack', 'Ball.vm', 'G.asm', 'G.hack', 'Main.vm'])
})

test.each([
  ['test', '--junit', 'Main.xml'],
  ['run', '--screen', 'logo.png'],
])('%s %s replaces only its own file, or an empty one', (command, flag, file) => {
  const { nandpack, read, write, list } = workspace({ ...submission('P'), [file]: MINE })
  const { status, stdout, stderr } = nandpack(command, 'P', flag, file)
  expect([status, stdout, read(file)]).toEqual([1, '', MINE])
  expect(stderr).toContain(`${file}: error:`)
  write(file, '')
  for (const _ of [1, 2]) expect(nandpack(command, 'P', flag, file).status).toBe(0)
  expect(list()).toEqual([file, 'P'].sort())
})
