import { symlinkSync } from 'node:fs'
import { OS_SOURCES } from '@nandpack/os'
import { describe, expect, test } from 'vitest'
import { jackMain, storing, workspace } from './bin.ts'

const script = (load: string, step = 'ticktock') =>
  `${load}, compare-to One.cmp, output-list RAM[8000]%D1.6.1; repeat 2000 { ${step}; } output;`
const ONE = '|RAM[8000|\n|      1 |\n'
const asm = (value: number) => `@${value}\nD=A\n@8000\nM=D\n`

/** Like project 7: the `.vm` is given, and a model answer lies beside it. */
const translation = (name: string) => ({
  [`tests/${name}/${name}.vm`]: storing(1),
  [`tests/${name}/${name}.asm`]: asm(1),
  [`tests/${name}/${name}.tst`]: script(`load ${name}.asm`),
  [`tests/${name}/${name}VME.tst`]: script(`load ${name}.vm`, 'vmstep'),
  [`tests/${name}/One.cmp`]: ONE,
})

function grade(files, ...flags: string[]) {
  const folder = 'nandpack' in files ? files : workspace(files)
  const run = folder.nandpack('grade', 'class', '--tests', 'tests', '--json', ...flags)
  expect(run.status, run.stderr).toBe(0)
  const mistakes = Object.fromEntries(
    run.records.map(({ student, results }) => [student, results.map(({ mistake }) => mistake)]),
  )
  return { ...run, mistakes }
}

describe('with scripts', () => {
  test("only the student's own file earns a point, wherever it lies", () => {
    const folder = workspace({
      ...translation('Add'),
      ...translation('Sub'),
      'class/ada/Add/Add.asm': asm(1),
      'class/ada/Sub/Sub.asm': asm(1),
      'class/ada/old/Sub.asm': asm(2),
      'class/deep/a/b/c/ADD.ASM': `\uFEFF${asm(1).replaceAll('\n', '\r\n')}`,
      'class/deep/a/b/copy/add.asm': `\uFEFF${asm(1).replaceAll('\n', '\r\n')}`,
      'class/deep/sub.hack':
        '0000000000000001\n1110110000010000\n0001111101000000\n1110001100001000\n',
      'class/given/Add/Add.vm': storing(1),
      'class/replaces/Add/Add.asm': asm(2),
      'class/replaces/Add/One.cmp': ONE.replace(' 1 ', ' 2 '),
      'class/replaces/Add/Add.tst': script('load Add.asm'),
      'class/twice/a/Add.asm': asm(1),
      'class/twice/b/Add.asm': asm(2),
      'class/twice/Sub.asm': new Uint8Array([0, 255, 1, 2]),
      'class/links/notes.txt': '',
    })
    folder.link('class/links/Add', folder.path('tests/Add'))
    const { mistakes, records, stderr } = grade(folder)
    expect(mistakes).toEqual({
      ada: [null, null],
      deep: [null, null],
      given: ['file-missing', 'file-missing'],
      links: ['file-missing', 'file-missing'],
      replaces: ['script-failed', 'file-missing'],
      twice: ['file-ambiguous', 'script-error'],
    })
    expect(records[0]).toMatchObject({ student: 'ada', passed: 2, total: 2 })
    expect(records[0].results[1].note).toContain('`old/Sub.asm`')
    expect(records[5].results[0].message).toContain('`a/Add.asm`, `b/Add.asm`')
    expect(stderr).toContain('AddVME.tst is not counted')
  })

  test('it is strict unless told otherwise', () => {
    const files = { ...translation('Add'), 'class/ada/Add.asm': `/* one */\n${asm(1)}` }
    expect(grade(files).mistakes).toEqual({ ada: ['script-error'] })
    expect(grade(files, '--no-strict').mistakes).toEqual({ ada: [null] })
  })

  test('a script gets whatever kind of work it leaves to the student', () => {
    const poke = 'do Memory.poke(8000, 1);'
    const counter = (value: number) => `class Counter { function int first() { return ${value}; } }`
    const tested = (name: string, files: Record<string, string>, load = 'load', step = 'vmstep') =>
      Object.fromEntries(
        Object.entries({ ...files, 'T.tst': script(load, step), 'One.cmp': ONE }).map(
          ([file, text]) => [`tests/${name}/${file}`, text],
        ),
      )
    const compiled = `function Main.main 0\npush constant 8000\npush constant 1\ncall Memory.poke 2\nreturn`
    const { mistakes } = grade({
      ...tested('ArrayTest', { 'Main.jack': jackMain(`do Array.new(1); ${poke}`) }),
      ...tested('Class', { 'Main.jack': jackMain('do Memory.poke(8000, Counter.first());') }),
      ...tested('Compiled', { 'Main.jack': jackMain(poke) }),
      ...tested('Handwritten', { 'Mult.asm': asm(1) }, 'load Mult.hack', 'ticktock'),
      ...tested('Program', {}),
      'class/all/12/array.jack': 'class Array { function int new(int n) { return 3000; } }',
      'class/all/9/Counter.jack': counter(1),
      'class/all/Compiled/Main.vm': compiled,
      'class/all/mult.asm': asm(1),
      'class/all/Program/Main.jack': jackMain(poke),
      'class/none/Array.jack': OS_SOURCES['Array.jack'],
      'class/none/Class/Counter.jack': counter(2),
      'class/none/Class/Main.jack': jackMain(poke),
      'class/none/Compiled/Main.jack': jackMain(poke),
      'class/none/Program/Main.jack': jackMain(''),
    })
    expect(mistakes).toEqual({
      all: [null, null, null, null, null],
      none: ['not-own-work', 'script-failed', 'file-missing', 'file-missing', 'script-failed'],
    })
  })

  test('a `.vm` file is translated only with --from-sources', () => {
    const files = {
      'tests/T.tst': script('load Main.asm, set RAM[0] 256'),
      'tests/One.cmp': ONE,
      'class/ada/Main.vm': 'push constant 8000\npop pointer 1\npush constant 1\npop that 0',
    }
    expect(grade(files).mistakes).toEqual({ ada: ['file-missing'] })
    expect(grade(files, '--from-sources').mistakes).toEqual({ ada: [null] })
  })
})

test('an OS is scored by function, on the classes that the tests are for', () => {
  const { records } = grade(
    {
      'tests/ArrayTest/Main.jack': jackMain(''),
      'class/ada/os/Array.jack': `class Array { function Array new(int n) { return Memory.alloc(n); }
        method void dispose() { return; } }`,
      'class/bob/notes.txt': '',
    },
    '--os',
    '.',
  )
  expect(records).toMatchObject([
    {
      passed: 1,
      total: 2,
      results: [{}, { test: 'Array.dispose', file: 'os/Array.jack', line: 2 }],
    },
    { passed: 0, total: 2 },
  ])
})

test('a tool is found at any depth, and one that ends its worker fails alone', () => {
  const writes = (word: string) =>
    `require('fs').writeFileSync(process.argv[2].replace(/asm$/, 'hack'), '${word}\\n')`
  const { mistakes, records } = grade(
    {
      'tests/Five.asm': '@5\n',
      'class/ada/project 6/src/ASM.cjs': writes('0000000000000101'),
      'class/bob/asm.cjs': writes('0000000000000100'),
      'class/cy/asm.cjs': 'process.kill(Number(process.env.WORKER))',
      'class/dee/Five.hack': '0000000000000101\n',
      'class/eve/asm.cjs': writes('0000000000000101'),
    },
    '--assembler',
    process.platform === 'win32' ? 'node asm.cjs' : 'WORKER=$PPID node asm.cjs',
  )
  expect(records.map(({ passed }) => passed)).toEqual([1, 0, 0, 0, 1])
  expect(mistakes.dee).toEqual(['tool-crashed'])
})

test("another student's tool earns nothing, by a link or by a path", () => {
  const folder = workspace({
    'tests/Five.asm': '@5\n',
    'class/ada/src/asm.cjs': "console.log('0000000000000101')",
    'class/bob/notes.txt': '',
    'class/cy/src/asm.cjs': "require('../../ada/src/asm.cjs')",
  })
  symlinkSync(folder.path('class/ada/src'), folder.path('class/bob/src'), 'junction')
  expect(grade(folder, '--assembler', 'node src/asm.cjs').mistakes).toEqual({
    ada: [null],
    bob: ['tool-crashed'],
    cy: ['tool-crashed'],
  })
})

test("what a tool writes must suit the course's tools too", () => {
  const folder = workspace({
    'tests/One/One.vm': 'push constant 1\n',
    'class/ada/t.cjs': `console.log('/* push */\\n@SP\\nM=M+1\\nA=M-1\\nM=1')`,
  })
  const tool = ['--translator', 'node t.cjs']
  expect(grade(folder, ...tool).mistakes).toEqual({ ada: ['tool-not-strict'] })
  expect(grade(folder, ...tool, '--no-strict').mistakes).toEqual({ ada: [null] })
})

describe('the reports', () => {
  const files = {
    ...translation('Add'),
    'class/007/Add.asm': asm(1),
    'class/=1+1/Add.asm': asm(2),
    'class/Zoë, R&D/Add.asm': asm(1),
  }
  const flags = ['--csv', 'a.csv', '--junit', 'a.xml', '--gradescope', 'a.json']

  test('keep names as text, and can be written again', () => {
    const folder = workspace(files)
    grade(folder, ...flags)
    const { stdout, status } = folder.nandpack('grade', 'class', '--tests', 'tests', ...flags)
    expect(status).toBe(0)
    expect(stdout).toMatch(/✗ =1\+1 +0\/1\n +Add\/Add.tst: .*RAM\[8000\] is 2, expected 1/)
    expect(folder.read('a.csv').split('\r\n')).toEqual([
      '\uFEFF"student","passed","total","Add/Add.tst"',
      `"'007",1,1,1`,
      `"'=1+1",0,1,0`,
      '"Zoë, R&D",1,1,1',
      '',
    ])
    expect(folder.read('a.xml')).toContain('<testsuite name="Zoë, R&#38;D" tests="1" failures="0"')
    expect(JSON.parse(folder.read('a.json'))).toMatchObject({
      score: 2,
      tests: [
        { name: '007: Add/Add.tst', score: 1, max_score: 1, status: 'passed' },
        { score: 0 },
        {},
      ],
    })
  })

  test("never replace the teacher's own file", () => {
    const folder = workspace({ ...files, 'a.csv': 'student,passed,total\nada,1,1\n' })
    const { status, stdout } = folder.nandpack('grade', 'class', '--tests', 'tests', ...flags)
    expect([status, stdout]).toEqual([1, ''])
    expect(folder.read('a.csv')).toContain('ada')
  })
})

test("a mistake of the teacher's stops it before any score is given", () => {
  const folder = workspace({
    ...translation('Add'),
    'class/ada/Add.asm': asm(1),
    'broken/T.tst': 'lod Add.asm;',
    'short/T.tst': script('load Add.asm'),
  })
  const refusal = (...args: string[]) => {
    const { status, stdout, stderr } = folder.nandpack('grade', ...args)
    expect([status !== 0, stdout]).toEqual([true, ''])
    return stderr
  }
  expect(refusal('class')).toContain('Expected --tests DIR')
  expect(refusal('class', '--tests', '.')).toContain('lie within --tests')
  expect(refusal('class', '--tests', 'broken')).toContain('T.tst:1')
  expect(refusal('class', '--tests', 'short')).toContain('One.cmp')
  expect(refusal('class/ada', '--tests', 'tests')).toContain('Each student needs one')
})
