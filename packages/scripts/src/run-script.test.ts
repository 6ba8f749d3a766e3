import { compile } from '@nandpack/compiler'
import { describe, expect, test } from 'vitest'
import { formatScriptResult } from './format.ts'
import { runScript, runScripts } from './run-script.ts'

const storing = (value) => `@${value}\nD=A\n@0\nM=D\n(END)\n@END\n0;JMP\n`
const table = (...values) =>
  `|RAM[0]|\n${values.map((v) => `|${String(v).padStart(6)}|\n`).join('')}`
const comparing = (load, body = 'repeat 20 { ticktock; } output;') =>
  `${load} compare-to T.cmp, output-list RAM[0]%D0.6.0; ${body}`

const run = (script, files = {}, options = {}) =>
  runScript({ name: 'T', files: { 'T.tst': script, ...files } }, 'T.tst', options)
const runSeven = (script, cmp, options) =>
  run(script, { 'T.asm': storing(7), 'T.cmp': cmp }, options)

describe('columns', () => {
  test.each([
    ['D%D1.6.1', -5, '|   D    |', '|     -5 |'],
    ['D%D0.3.0', -12345, '| D |', '|345|'],
    ['D%X2.6.1', -2, '|    D    |', '|    fffe |'],
    ['D%B1.16.1', 5, '|        D         |', '| 0000000000000101 |'],
    ['D%S1.4.1', 12, '|  D   |', '| 12   |'],
    ['D', 3, '| D |', '| 1 |'],
    ['RAM[16384]%D1.2.1', 0, '|RAM[|', '|  0 |'],
  ])('%s of %i', (column, value, heading, row) => {
    const { output } = runSeven(`output-list ${column}; set D ${value}, output;`)
    expect(output).toBe(`${heading}\n${row}\n`)
  })
})

describe('comparison', () => {
  const script = comparing('load T.asm,')

  test.each([
    ['as it is', table(7)],
    [
      'with a BOM, CRLF and blank lines at its end',
      `\uFEFF${table(7)}\n \n`.replaceAll('\n', '\r\n'),
    ],
    ['with no last newline', table(7).trimEnd()],
    ['with blanks after its rows', table(7).replaceAll('\n', ' \t\n')],
    ['with blanks before its rows', table(7).replaceAll('\n', '\n  ')],
    ['with stars', '|RAM[0]|\n*******|'],
  ])('passes on a file %s', (_, cmp) => {
    expect(runSeven(script, cmp)).toMatchObject({ passed: true, cycles: 20, notes: [] })
  })

  test('shows the column, the expected value and the actual one', () => {
    expect(formatScriptResult(runSeven(script, table(8)))).toBe(
      [
        'Comparison failure at line 2 of T.cmp: RAM[0] is 7, expected 8',
        '  expected  |     8|',
        '  actual    |     7|',
        '                  ^',
      ].join('\n'),
    )
  })

  test.each([
    [table(7, 7), /ended without the output for line 3/],
    [table(), /there is no line 2/],
    ['|RAM[0]|\n\n|     7|', /is blank/],
    ['|RAM[0]|\n|7     |', /only the spacing/],
    ['|RAM[0]|\n|7|7|', /does not have the columns/],
  ])('fails on %j', (cmp, message) => {
    const result = runSeven(script, cmp)
    expect(result.status).toBe('failed')
    expect(result.message).toMatch(message)
  })

  test('says when the cycles ran out first', () => {
    const { notes } = runSeven(comparing('', 'ticktock, output;'), table(7))
    expect(notes).toEqual([
      "The script's cycles ran out before the program finished. With 3 more it halts, and with the expected values.",
    ])
  })

  test.each(['ticktock;', 'ticktock, set RAM[9] 0;'])(
    'does not say so wherever in a halt loop `%s` ends',
    (body) => {
      const files = { 'T.asm': storing(7).replace('(END)', '(END)\nD=0\nD=1'), 'T.cmp': table(8) }
      for (let ticks = 20; ticks < 24; ticks++) {
        const result = run(comparing('', `repeat ${ticks} { ${body} } output;`), files)
        expect(result, `${ticks}`).toMatchObject({ status: 'failed', notes: [] })
      }
    },
  )

  test('says so again once the script has restarted the program', () => {
    const body = 'repeat 20 { ticktock; } set RAM[0] 0, set PC 0, ticktock, output;'
    expect(runSeven(comparing('', body), table(7)).notes).toEqual([
      expect.stringContaining('With 3 more'),
    ])
  })

  test('never says that the cycles ran out of a program that does not halt', () => {
    const loop = '(L)\n@1\nM=M+1\n@L\n0;JMP\n'
    const notesOn = (asm, setUp = '') =>
      run(comparing(setUp), { 'T.asm': asm, 'T.cmp': table(7) }).notes
    expect(notesOn(loop)).toEqual([])
    expect(notesOn(loop + storing(7), 'set RAM[24576] 1,')).toEqual([])
    expect(notesOn(loop + storing(7))).toEqual([expect.stringContaining('If it is meant to halt')])
  })

  test('a script that compares nothing has not passed', () => {
    expect(runSeven(comparing('', ''), table()).status).toBe('skipped')
    expect(runSeven('output-list A; ticktock, output;').status).toBe('skipped')
    expect(runSeven(comparing('', 'ticktock! output;'), table(7)).status).toBe('failed')
  })
})

describe('load', () => {
  const vm = 'push constant 9'
  const hack = '0000000000000101\n1110110000010000\n0000000000000000\n1110001100001000\n'
  const loaded = (load, files, options) => {
    const script = `${load} output-list RAM[0]%D0.6.0; set RAM[0] 256, repeat 50 { ticktock; } output;`
    const { output, notes, status, message } = run(script, files, options)
    return { value: status === 'error' ? message : Number(output.split('|')[3]), notes }
  }

  test('takes the file named, of several', () => {
    const files = { 'Max.asm': storing(1), 'MaxL.asm': storing(2) }
    expect(loaded('load MaxL.asm,', files).value).toBe(2)
    expect(loaded('load max.ASM,', files).value).toBe(1)
    expect(loaded('load Min.asm,', files).value).toMatch(/no file `Min.asm`/)
    expect(loaded('load a.asm,', { 'A.asm': '', 'a.ASM': '' }).value).toMatch(/could be/)
  })

  test('with fromSources leaves out what was built from them, and says so', () => {
    const unused = [expect.stringMatching(/Only the sources ran, and not `T.(asm|hack)`/)]
    const built = { 'T.asm': storing(7), 'T.hack': hack }
    const only = (load, files) => loaded(load, files, { fromSources: true })
    expect(only('load T.asm,', { 'T.vm': vm, ...built })).toEqual({ value: 257, notes: unused })
    expect(only('load T.hack,', built)).toEqual({ value: 7, notes: unused })
    expect(only('load T.hack,', { 'T.hack': hack })).toEqual({ value: 5, notes: [] })
  })

  test.each([
    ['load T.asm,', ['T.vm', 'T.asm', 'T.hack'], 'sources 257, T.asm 7'],
    ['load t.ASM,', ['T.vm', 'T.asm'], 'sources 257, T.asm 7'],
    ['', ['T.vm', 'T.asm'], 'sources 257, T.asm 7'],
    ['load T.hack,', ['T.vm', 'T.asm'], 'sources 257, T.asm 7'],
    ['load T.hack,', ['T.asm', 'T.hack'], 'sources 7, T.hack 5'],
    ['load T.asm,', ['T.asm', 'T.hack'], 'sources 7'],
    ['load T.asm,', ['T.vm'], 'sources 257'],
  ])('`%s` among %j gives %s', (load, names, expected) => {
    const all = { 'T.vm': vm, 'T.asm': storing(7), 'T.hack': hack }
    const script = `${load} output-list RAM[0]%D0.6.0; set RAM[0] 256, repeat 50 { ticktock; } output;`
    const files = { ...Object.fromEntries(names.map((name) => [name, all[name]])), 'T.tst': script }
    const values = runScripts({ files }).map(({ ran, output }) => `${ran} ${+output.split('|')[3]}`)
    expect(values.join(', ')).toBe(expected)
  })

  test("says so where a translator's output has another name than the script loads", () => {
    expect(loaded('load T.asm,', { 'Sys.vm': vm, 'Sys.asm': '' }).notes).toEqual([
      expect.stringContaining('`Sys.asm` was not what ran'),
    ])
  })

  test('with prebuilt takes what was built, even beside broken sources', () => {
    const files = { 'T.vm': 'pish', 'T.asm': storing(7), 'T.hack': hack }
    expect(loaded('load T.asm,', files, { prebuilt: true }).value).toBe(7)
    expect(loaded('load T.hack,', files, { prebuilt: true }).value).toBe(5)
    expect(loaded('', files, { prebuilt: true }).value).toBe(7)
    expect(loaded('load T.asm,', files).value).toMatch(/T.vm:1: `pish`/)
  })

  test('keeps RAM, and clears the screen and the registers', () => {
    const script = `set RAM[9] 4, load T.asm, set RAM[16384] 1, ticktock, load T.asm,
      output-list RAM[9]%D0.1.0 RAM[16384]%D0.1.0 A%D0.1.0 time%D0.1.0; output;`
    expect(runSeven(script).output).toContain('|4|0|0|0|')
  })

  test('of one .vm file leaves the others out', () => {
    const files = { 'A.vm': 'push constant 1', 'B.vm': 'push constant 2' }
    const { output } = run('load B.vm, vmstep, output-list RAM[256]%D0.1.0; output;', files)
    expect(output).toContain('|2|')
  })

  test('asks for files and folders that lie elsewhere', () => {
    const readFile = (name) => (name === '../T.cmp' ? table(257) : undefined)
    const readFolder = (name) => (name === 'sub' ? { 'A.vm': 'push constant 1' } : undefined)
    const script = comparing('load sub,', 'vmstep, output;').replace('T.cmp', '"../T.cmp"')
    expect(run(script, {}, { readFile, readFolder }).passed).toBe(true)
  })
})

test('the clock goes on in a halt loop, and `while` tests before each pass', () => {
  const script = `output-list time%D0.9.0 PC%D0.1.0; while RAM[0] <> 7 { ticktock; } output;
    while time < 0 { output; } repeat 900000001 { ticktock; } output;`
  expect(runSeven(script).output).toContain('|        4|4|\n|900000005|5|\n')
})

test('waiting for a cell takes the same cycles as testing it after each', () => {
  const files = { 'T.asm': '(L)\n@1\nMD=M+1\n@L\nD;JNE\n@0\nM=M+1\n@L\n0;JMP' }
  const waiting = (body) =>
    run(`output-list time%D0.9.0 PC%D0.2.0; while RAM[0] < 2 { ${body} } output;`, files)
  const { output, cycles } = waiting('ticktock;')
  expect(waiting('ticktock, set RAM[9] 0;')).toMatchObject({ output, cycles })
  expect(cycles).toBe(2 * 4 * 65536 + 6)
})

test.each(['ticktock', 'vmstep'])('resetRam clears RAM under %s', (step) => {
  const script = `${step}, set RAM[9] 4, set RAM[16384] 1, resetRam,
    output-list RAM[9]%D0.1.0 RAM[16384]%D0.1.0; output;`
  expect(run(script, { 'T.vm': 'push constant 1' }).output).toContain('|0|0|')
})

test('setting the ROM leaves the program as it was', () => {
  const files = {
    'T.vm': 'push constant 9',
    'T.tst': 'set ROM[0] 77, ticktock, output-list A%D0.2.0; output;',
  }
  const program = compile(files)
  const first = program.rom[0]
  expect(runScript(program, 'T.tst').output).toContain('|77|')
  expect(program.rom[0]).toBe(first)
})

test("the VM's variables", () => {
  const vm =
    'function Sys.init 0\nlabel A\npush constant 3\ncall Sys.f 1\nfunction Sys.f 1\nlabel B\ngoto B'
  const script = `load, set temp[1] 8, while currentFunction <> Sys.f { vmstep; }
    output-list line%S0.7.0 sp%D0.3.0 local%D0.3.0 argument[0]%D0.1.0 RAM[6]%D0.1.0; output;`
  expect(run(script, { 'Sys.vm': vm }).output).toContain('|Sys.f.0|263|262|3|8|')
})

test.each(['ticktock', 'vmstep'])('a fault under %s fails with a call stack', (step) => {
  const jack =
    'class Main { function void main() {\n do Main.half(0); return; }\n function int half(int n) { return 2 / n; } }'
  const result = run(`repeat 100000 { ${step}; }`, { 'Main.jack': jack })
  expect(result.status).toBe('failed')
  expect(formatScriptResult(result)).toMatch(
    /division by zero[\s\S]*in Main.half\(n=0\) at Main.jack:3\n {2}in Main.main\(\) at Main.jack:2/,
  )
})

test.each([
  ['set time 1;', 'script-read-only'],
  ['set sp 1;', 'script-unknown-variable'],
  ['set RAM[24577] 1;', 'script-bad-address'],
  ['while RAM[0] = zero { ticktock; }', 'script-bad-comparison'],
  ['ticktock; load T.asm;', 'script-nothing-loaded'],
  ['compare-to constructor;', 'script-missing-file'],
  ['compare-to T.cmp, repeat { ticktock; }', 'script-limit'],
  ['while RAM[0] <> 1 { ticktock; }', 'script-limit'],
  ['while 1 = 1 { }', 'script-limit'],
  ['output-list A%D1000.1.1000; while 1 = 1 { output; }', 'script-limit'],
])('%s stops with %s', (script, code) => {
  const result = runSeven(script, '', { maxCycles: 10_000 })
  expect(result).toMatchObject({ passed: false, status: 'error', diagnostics: [{ code }] })
})

test('a failure names a missing Sys.init, unless the script sets up a frame', () => {
  const vm = 'function A.f 1\npush constant 8000\npop local 0\npush constant 1\nlabel L\ngoto L'
  const verdict = (setUp, steps) =>
    formatScriptResult(
      run(comparing(`load, ${setUp}`, `repeat ${steps} { vmstep; } output;`), {
        'A.vm': vm,
        'T.cmp': table(0),
      }),
    )
  expect(verdict('', 9)).toMatch(/^There is no `Sys.init`.*`A.f` started with no frame.*heap/)
  expect(verdict('', 1)).toMatch(/^Comparison failure.*no `Sys.init`/s)
  expect(verdict('set local 256,', 9)).toMatch(/^Comparison failure(?!.*Sys.init)/s)
})

test.each([
  ['load Sums.asm;', undefined],
  ['load Sums.vm;', 'Did you mean `Sum.vm`?'],
  ['compare-to Sums.cpm;', 'Did you mean `Sums.cmp`?'],
])('%s is offered only a file that could serve', (script, remedy) => {
  const { diagnostics } = run(
    `${script} load Sum.vm;`,
    { 'Sum.vm': '', 'Sums.cmp': '' },
    { prebuilt: true },
  )
  expect(diagnostics.map((found) => [found.code, found.remedy])).toEqual([
    ['script-missing-file', remedy],
  ])
})

test('an output file is only ever a bare name', () => {
  expect(runSeven('output-file "../../x.out";').outputFile).toBe('x.out')
  expect(runSeven('output-file "a\\..";').outputFile).toBeUndefined()
})
