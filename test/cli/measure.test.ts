import { expect, test } from 'vitest'
import { submission, workspace } from './bin.ts'

const GAME = `class Main {
  function void main() {
    var int i;
    while (i < 3) {
      do Sys.wait(20);
      let i = i + 1;
    }
    if (i = 0) {
      do Main.never();
    }
    return;
  }
  function void never() {
    return;
  }
}`

const linesIn = (lcov: string) => lcov.match(/(?<=^DA:).*/gm)?.join(' ')

test('--profile gives functions and lines, without the waiting', () => {
  const { nandpack } = workspace({ 'Game/Main.jack': GAME })
  const [{ cycles, profile }] = nandpack('run', 'Game', '--profile', '--json').records
  expect(profile.cycles + profile.waiting).toBe(cycles)
  expect(profile.cycles).toBeLessThan(cycles / 10)
  const { stdout } = nandpack('run', 'Game', '--profile')
  expect(stdout).toMatch(/leaving out [\d,]+ of waiting/)
  expect(stdout).toMatch(/% +1 {2}Main\.main\n/)
  expect(stdout).toMatch(/% {2}Main\.jack:5 {2}do Sys\.wait\(20\);\n/)
})

test('run --coverage writes LCOV, and replaces only its own', () => {
  const { nandpack, read } = workspace({ 'Game/Main.jack': GAME, 'notes.txt': 'mine' })
  for (const optimize of ['standard', 'none']) {
    const { stdout } = nandpack('run', 'Game', '--coverage', 'lcov.info', '--optimize', optimize)
    expect(stdout).toContain('6 of 9 Jack and VM lines ran')
    expect(linesIn(read('lcov.info'))).toBe('2,1 4,4 5,3 6,3 8,1 9,0 11,1 13,0 14,0')
  }
  expect(read('lcov.info')).toMatch(/^TN:nandpack\nSF:Game.Main\.jack\n[\s\S]*FNDA:0,Main\.never\n/)
  expect(nandpack('run', 'Game', '--coverage', 'notes.txt').status).not.toBe(0)
  expect(read('notes.txt')).toBe('mine')
  expect(nandpack('run', 'Game', '--coverage', 'a.info', '--optimize', 'size').stderr).toContain(
    'none or standard',
  )
})

test('test --coverage adds up the scripts for the CPU and for the VM', () => {
  const { nandpack, read } = workspace({
    ...submission('A'),
    'A/MainVME.tst':
      'load Main.vm, compare-to Main.cmp, output-list RAM[5]%D1.6.1; set sp 256; vmstep; vmstep; output;',
    ...submission('B'),
  })
  expect(nandpack('test', '.', '--coverage', 'out/all.lcov').status).toBe(0)
  expect(read('out/all.lcov').split('end_of_record\n').map(linesIn)).toEqual([
    '1,2 2,2',
    '1,1 2,1',
    undefined,
  ])
})
