import { closeSync, linkSync, openSync, renameSync, writeSync } from 'node:fs'
import { setTimeout as pause } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { eventually, jackMain, storing, submission, workspace } from './bin.ts'

async function watching(
  files: Record<string, string>,
  args = ['.'],
  setUp = (_: ReturnType<typeof workspace>) => {},
) {
  const folder = workspace(files)
  setUp(folder)
  const { output, records } = folder.start('watch', ...args, '--json')
  await eventually(() => output.stderr).toContain('Watching')
  const verdicts = () => records().map(({ name, passed }) => `${name} ${passed}`)
  const latest = (verdict: string) => eventually(() => verdicts().at(-1)).toBe(verdict)
  const writeAll = (more: Record<string, string>) => {
    for (const [name, text] of Object.entries(more)) folder.write(name, text)
  }
  return { ...folder, output, verdicts, latest, writeAll }
}

test('rebuilds only the program that changed, survives errors and finds new folders', async () => {
  const { write, writeAll, remove, verdicts, latest, output } = await watching({
    ...submission('A'),
    ...submission('x/B'),
  })
  await latest('B true')
  write('A/Main.vm', storing(2))
  await latest('A false')
  for (const name of [
    'A/notes.txt',
    'A/.#Main.vm',
    'A/Main.vm~',
    'node_modules/m/M.vm',
    '.git/G.vm',
    'build/A.asm',
  ])
    write(name, 'x')
  write('x/B/Extra.vm', 'psuh')
  await latest('B false')
  await eventually(() => output.stderr).toMatch(/x.B.Extra\.vm:1:1: error/)
  remove('x/B/Extra.vm')
  await latest('B true')
  write('A/Main.cmp', '| RAM[5] |\n|      2 |\n')
  await latest('A true')
  expect(verdicts()).toEqual(['A true', 'B true', 'A false', 'B false', 'B true', 'A true'])
  writeAll(submission('new/é "deep" #1/C', 2))
  await latest('C false')
  write('new/é "deep" #1/C/Main.vm', storing(1))
  await latest('C true')
})

test('the last save wins, however soon it comes', async () => {
  const { write, output } = await watching(submission('A'))
  for (const [round, gap] of [0, 1, 3, 10, 25, 45].entries()) {
    for (const value of [100, 200, 300]) {
      write('A/Main.vm', storing(value + round))
      await pause(gap)
    }
    await eventually(() => output.stderr.match(/actual +\| +(\d+)/g)?.at(-1)).toMatch(
      `${300 + round}`,
    )
  }
})

test('editors that save by rename, or empty the file first, are followed', async () => {
  const { write, remove, path, latest } = await watching(submission('A'))
  write('A/.Main.vm.tmp', storing(2))
  renameSync(path('A/.Main.vm.tmp'), path('A/Main.vm'))
  await latest('A false')
  renameSync(path('A/Main.vm'), path('A/Main.vm~'))
  write('A/Main.vm', storing(1))
  remove('A/Main.vm~')
  await latest('A true')
  const file = openSync(path('A/Main.vm'), 'w')
  await latest('A false')
  writeSync(file, storing(1))
  closeSync(file)
  await latest('A true')
})

test('follows the files that a script names in other folders', async () => {
  const { 'A/Main.cmp': expected, 'A/Main.tst': script, ...rest } = submission('A')
  const tst = script.replace('Main.cmp', '../given/Main.cmp')
  const { write, latest } = await watching({ ...rest, 'A/Main.tst': tst }, ['A'])
  await latest('A false')
  write('given/Main.cmp', expected)
  await latest('A true')
  write('given/Main.cmp', expected.replace('1', '2'))
  await latest('A false')
})

test.each(['top/A', 'top'])('the folder %s can be deleted and restored', async (gone) => {
  const { write, writeAll, remove, latest, output } = await watching(submission('top/A'), ['top'])
  remove(gone)
  await eventually(() => output.stderr).toContain('is gone')
  await latest('A false')
  writeAll(submission('top/A'))
  await latest('A true')
  remove(gone)
  await latest('A false')
  writeAll(submission('top/A', 2))
  await latest('A false')
  remove(gone)
  writeAll(submission('top/A'))
  await latest('A true')
  write('top/A/Main.vm', storing(3))
  await latest('A false')
})

test('a switch of branch that replaces every file ends in the right verdicts', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `P${index}`)
  const branch = (value: (index: number) => number) =>
    Object.assign({}, ...names.map((name, index) => submission(name, value(index))))
  const { writeAll, remove, verdicts } = await watching(branch((index) => index % 2))
  for (const name of names) remove(name)
  writeAll(branch((index) => 1 - (index % 2)))
  const latest = () =>
    names.map((name) => verdicts().findLast((verdict) => verdict.startsWith(`${name} `)))
  await eventually(latest).toEqual(names.map((name, index) => `${name} ${index % 2 === 0}`))
})

test('links are followed, and a loop among them does no harm', async () => {
  const files = { ...submission('top/A'), ...submission('away/B'), 'away/Shared.vm': '' }
  const { write, verdicts, latest } = await watching(files, ['top'], ({ link }) => {
    link('top/A/Shared.vm', '../../away/Shared.vm')
    link('top/A/loop', '..')
    link('top/B', '../away/B')
  })
  write('away/Shared.vm', 'psuh')
  await latest('A false')
  write('away/B/Main.vm', storing(2))
  await latest('B false')
  expect(verdicts()).toEqual(['A true', 'B true', 'A false', 'B false'])
})

test('a single file is watched without its neighbours, and so is the folder of --os', async () => {
  const files = {
    'Main.vm': 'function Main.main 0\npush constant 0\nreturn\n',
    'Other.vm': '',
    'os/Sys.vm': 'function Sys.init 0\nlabel L\ngoto L\n',
  }
  const { write, verdicts, latest } = await watching(files, ['Main.vm', '--os', 'os'])
  write('Other.vm', 'psuh')
  write('os/Sys.vm', 'psuh')
  await latest('Main false')
  write('os/Sys.vm', files['os/Sys.vm'])
  await latest('Main true')
  expect(verdicts()).toEqual(['Main true', 'Main false', 'Main true'])
})

test.each(['Real.vm', 'real.txt'])("a link's target %s can be saved by renaming", async (name) => {
  const files = { ...submission('top/A'), [`away/${name}`]: storing(1) }
  const { write, path, latest } = await watching(files, ['top'], ({ relink }) =>
    relink('top/A/Main.vm', `../../away/${name}`),
  )
  for (const value of [2, 1, 3, 1]) {
    write('away/.saving', storing(value))
    renameSync(path('away/.saving'), path(`away/${name}`))
    await latest(`A ${value === 1}`)
  }
})

test.each(['a/top/A', 'a/top', 'a'])(
  'the folder %s can be swapped for another',
  async (swapped) => {
    const other = 'a/top/A'.replace(swapped, 'other')
    const files = { ...submission('a/top/A'), ...submission(other, 2) }
    const { write, path, latest } = await watching(files, ['a/top'])
    renameSync(path(swapped), path('old'))
    renameSync(path('other'), path(swapped))
    await latest('A false')
    write('a/top/A/Main.vm', storing(1))
    await latest('A true')
  },
)

test.each([
  ['top/A/Main.vm', '../../VERSION/A/Main.vm'],
  ['top/A', '../VERSION/A'],
  ['top', 'VERSION'],
])('the link %s can be pointed elsewhere', async (name, target) => {
  const files = { ...submission('top/A'), ...submission('one/A'), ...submission('two/A', 2) }
  const { write, relink, latest } = await watching(files, ['top'], ({ remove, link }) => {
    remove(name)
    link(name, target.replace('VERSION', 'one'))
  })
  await latest('A true')
  relink(name, target.replace('VERSION', 'two'))
  await latest('A false')
  write('two/A/Main.vm', storing(1))
  await latest('A true')
})

test('a disk that sends no events is followed', async () => {
  // A write through a hard link is reported only in the folder of the name that was used.
  const { write, latest } = await watching(submission('top/A'), ['top'], ({ path }) =>
    linkSync(path('top/A/Main.vm'), path('other-name')),
  )
  write('other-name', storing(2))
  await latest('A false')
})

test.each(['darwin', 'win32'])(
  'hidden folders and node_modules stay out, as on %s',
  async (name) => {
    const files = {
      ...submission('A'),
      ...submission('.hidden/H'),
      ...submission('node_modules/M'),
      'platform.cjs': `Object.defineProperty(process, 'platform', { value: '${name}' })`,
    }
    const { write, writeAll, verdicts, latest } = await watching(files, ['.'], ({ env }) => {
      env.NODE_OPTIONS = '--require ./platform.cjs'
    })
    write('.hidden/H/Main.vm', storing(2))
    write('node_modules/M/Main.vm', storing(2))
    write('A/Main.vm', storing(2))
    await latest('A false')
    writeAll(submission('B'))
    await latest('B true')
    expect(verdicts().filter((verdict) => !verdict.startsWith('B'))).toEqual(['A true', 'A false'])
  },
)

test('MathTest follows the class above it, from the moment that it is written', async () => {
  const math = (result: number) =>
    `class Math { function void init() { return; } function int abs(int x) { return ${result}; } }`
  const files = {
    'MathTest/Main.jack': jackMain('do Memory.poke(8000, Math.abs(-1));'),
    'MathTest/MathTest.tst': `load, compare-to MathTest.cmp, output-list RAM[8000]%D2.6.1;
repeat 1000000 { vmstep; } output;`,
    'MathTest/MathTest.cmp': '|RAM[8000]|\n|       1 |\n',
  }
  const { write, latest } = await watching(files, ['MathTest'])
  await latest('MathTest false')
  for (const result of [1, 2, 1]) {
    write('Math.jack', math(result))
    await latest(`MathTest ${result === 1}`)
  }
})
