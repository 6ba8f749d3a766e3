import { describe, expect, test } from 'vitest'
import { mathJack, mathTest, mathVm } from '../support/os-test.ts'
import { eventually, jackMain, storing, submission, workspace } from './bin.ts'

/** Each verdict of `test`, as its folder, what ran and its status. */
function verdictsIn(folder: ReturnType<typeof workspace>, ...args: string[]) {
  const { records } = folder.nandpack('test', ...args, '--json')
  return records.map(({ script, ran, status }) => `${script.split(/[\\/]/)[0]} ${ran} ${status}`)
}

describe('a folder that tests an OS class', () => {
  test("runs the user's class: its own, else the one above, and never the bundled one", () => {
    const folder = workspace({
      ...Object.assign({}, ...[...'abcdef'].map((name) => mathTest(`${name}/MathTest`))),
      'b/Math.jack': mathJack(3),
      'c/Math.jack': mathJack(4),
      'd/Math.vm': mathVm(4),
      'e/Math.jack': mathJack(4),
      'e/MathTest/Math.vm': mathVm(3),
      'f/Math.jack': mathJack(3),
      'f/Math.vm': mathVm(4),
      ...mathTest('renamed'),
    })
    expect(verdictsIn(folder, '.')).toEqual([
      'a sources error',
      'b sources passed',
      'c sources failed',
      'd sources failed',
      'e sources passed',
      'f sources passed',
      'f ../Math.vm failed',
      'renamed sources error',
    ])
    const { stdout, stderr } = folder.nandpack('test', 'a', 'e')
    expect(stdout).toContain('no `Math.jack` or `Math.vm` of yours')
    expect(stderr).toContain('--os bundled')
    expect(stdout).toContain('`../Math.jack` was not what ran')
    expect(verdictsIn(folder, 'a', 'b', '--prebuilt').join()).toMatch(/^a .* error,b .* passed$/)
    expect(verdictsIn(folder, 'a', 'c', '--os', 'bundled')).toEqual([
      'a sources passed',
      'c sources passed',
    ])
  })

  test('has the class above in a build, and is warned of without one', () => {
    const { nandpack, write } = workspace({
      ...mathTest(),
      'ArrayTest/Main.jack': jackMain('do Array.new(1);'),
    })
    const { stderr } = nandpack('build', 'MathTest', 'ArrayTest')
    expect(stderr).toContain('tests your `Math`')
    expect(stderr).not.toContain('tests your `Array`')
    write('Math.jack', mathJack(1234))
    expect(nandpack('run', 'MathTest', '--ram', '8000').stdout).toContain('1234')
    expect(nandpack('build', 'MathTest', '--emit-vm', '-o', 'MathTest').status).toBe(0)
    write('Math.jack', mathJack(5678))
    expect(nandpack('run', 'MathTest', '--ram', '8000').stdout).toContain('5678')
    write('Math.jack', 'class Math {\n?')
    expect(nandpack('run', 'MathTest').stderr).toMatch(/^Math\.jack:2:1: error/)
  })

  test('follows the class above as it is added, edited and removed', async () => {
    const folder = workspace(mathTest())
    const { records } = folder.start('watch', 'MathTest', '--json')
    const passes = () => records().map(({ passed }) => passed)
    await eventually(passes).toEqual([false])
    for (const result of [3, 4, 3]) {
      folder.write('Math.jack', mathJack(result))
      await eventually(() => passes().at(-1)).toBe(result === 3)
    }
    folder.remove('Math.jack')
    await eventually(() => passes().at(-1)).toBe(false)
  })
})

test('the file that a script names and our own translation each get a verdict', async () => {
  const folder = workspace({ ...submission('P'), 'P/Main.asm': '@5\nM=0\n' })
  const { status, stdout } = folder.nandpack('test', 'P', '--junit', 'all.xml')
  expect(status).toBe(1)
  expect(stdout).toMatch(/Main.tst \(from the sources\)\n.*Main.tst \(Main.asm\)\n/)
  expect(stdout).toContain('1 script in 2 runs: 1 passed, 1 failed')
  expect(folder.read('all.xml')).toContain('name="Main.tst (Main.asm)"')
  expect(verdictsIn(folder, 'P/Main.vm')).toEqual(['P sources passed', 'P Main.asm failed'])
  expect(verdictsIn(folder, 'P', '--prebuilt')).toEqual(['P Main.asm failed'])
  expect(verdictsIn(folder, 'P', '--from-sources')).toEqual(['P sources passed'])
  expect(folder.nandpack('test', 'P', '--prebuilt', '--from-sources').status).toBe(2)

  const { records } = folder.start('watch', 'P', '--json')
  await eventually(() => records().at(-1)?.passed).toBe(false)
  folder.write('P/Main.asm', '@5\nM=1\n')
  await eventually(() => records().at(-1)?.passed).toBe(true)
})

const vmScript = (name: string, address: number) => ({
  [`${name}.tst`]: `load, compare-to T.cmp, output-list RAM[${address}]%D0.1.0;
    repeat 100000 { vmstep; } output;`,
  [`${name.split('/')[0]}/T.cmp`]: '|R|\n|1|\n',
})

test('a translation with a repeated label passes if it works, and is told of it if not', () => {
  const translation = (ending: string) => `@GO\n0;JMP\n${ending}\n(END)\n(END)\n@END\n0;JMP`
  const { nandpack } = workspace({
    ...submission('right'),
    'right/Main.asm': translation('(GO)\n@5\nM=1'),
    ...submission('wrong'),
    'wrong/Main.asm': translation('(GO)\n@5\nM=1\n(GO)'),
  })
  expect(nandpack('test', 'right').status).toBe(0)
  expect(nandpack('test', 'wrong')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Main.asm:6: Label `GO` is also defined on line 3'),
  })
})

test('with --prebuilt, a submission that holds only what was handed out passes nothing', async () => {
  const folder = workspace({
    ...submission('translator'),
    ...vmScript('translator/MainVME', 5),
    'alone/Main.vm': storing(1),
    ...vmScript('alone/MainVME', 5),
    'compiler/Main.jack': jackMain('do Memory.poke(8000, 1);'),
    ...vmScript('compiler/T', 8000),
  })
  expect(verdictsIn(folder, '.').join()).not.toMatch(/error|failed|skipped/)
  expect(verdictsIn(folder, '.', '--prebuilt')).toEqual([
    'alone sources skipped',
    'compiler sources error',
    'translator sources error',
    'translator sources skipped',
  ])
  const { records } = folder.start('watch', 'alone', '--prebuilt', '--json')
  await eventually(records).toMatchObject([{ passed: false }])
})

test('Jack beside a different .vm is built from the Jack, and scripts run both', () => {
  const compiled = (value: number) =>
    `function Main.main 0\npush constant 8000\npush constant ${value}\ncall Memory.poke 2\npop temp 0\npush constant 0\nreturn\n`
  const folder = workspace({
    'P/Main.jack': jackMain('do Memory.poke(8000, 1);'),
    'P/Main.vm': compiled(2),
    ...vmScript('P/T', 8000),
    'Q/Main.vm': compiled(1),
    ...vmScript('Q/T', 8000),
  })
  expect(folder.nandpack('build', 'P')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('`Main.vm` is not used'),
  })
  expect(verdictsIn(folder, 'P')).toEqual(['P sources passed', 'P Main.vm failed'])
  expect(verdictsIn(folder, 'P', '--prefer', 'jack')).toEqual(['P sources passed'])
  expect(verdictsIn(folder, '.', '--prebuilt')).toEqual(['P Main.vm failed', 'Q Main.vm passed'])
  folder.write('P/Main.vm', compiled(1))
  expect(verdictsIn(folder, 'P')).toEqual(['P sources passed'])
})
