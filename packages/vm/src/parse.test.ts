import { isError, MAX_DIAGNOSTICS, sourceFile } from '@nandpack/core'
import { describe, expect, test } from 'vitest'
import { MAX_COMMANDS } from './command.ts'
import { formatVm } from './format.ts'
import { parseVm } from './parse.ts'
import { splitFunctions } from './split-functions.ts'

const parse = (text) => parseVm(sourceFile('Main.vm', text))
const problems = (text) =>
  parse(text).diagnostics.map(({ code, line, column }) => `${line}:${column} ${code}`)

const CLEAN = `function Main.main 2
push constant 7
pop local 1
label LOOP
if-goto LOOP
call Math.abs 1
neg
return
`

describe('input as people really have it', () => {
  test.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['bare CR', CLEAN.replaceAll('\n', '\r')],
    ['CRLF converted twice', CLEAN.replaceAll('\n', '\r\r\n')],
    ['a BOM', `\uFEFF${CLEAN}`],
    ['tabs', CLEAN.replaceAll(' ', '\t')],
    ['indentation and trailing spaces', CLEAN.replace(/.+/g, '    $&  ')],
    ['no final newline', CLEAN.trimEnd()],
    ['line comments', CLEAN.replace(/.+/g, '$& // /* pop constant 0')],
    ['comments with no space before them', CLEAN.replace(/.+/g, '$&//x')],
    ['block comments', CLEAN.replaceAll(' ', ' /* // */ ')],
    ['non-ASCII comments', CLEAN.replace(/.+/g, '$& // ניסוי é 🙂 \u2028 add')],
    ['spaces pasted from a page', CLEAN.replaceAll(' ', '\u00a0').replaceAll('\n', '\u200b\n')],
    ['signs and leading zeros', CLEAN.replace('7', '+007')],
  ])('%s', (_, text) => {
    const { commands, diagnostics } = parse(text)
    expect(diagnostics).toEqual([])
    expect(formatVm(commands)).toBe(CLEAN)
    expect(commands.map(({ line }) => line)).toEqual([1, 2, 3, 4, 5, 6, 7, 8])
  })

  test('lines and columns count through block comments', () => {
    expect(parse('/** one\n two */ add\n\n\tsub /*/ */').commands).toEqual([
      { op: 'add', line: 2, column: 9 },
      { op: 'sub', line: 4, column: 2 },
    ])
  })

  test.each(['', '\n\n', '// nothing', '/**/'])('%j is an empty file', (text) => {
    expect(parse(text)).toMatchObject({ commands: [], diagnostics: [] })
  })

  test('upper case works, with one warning, and names keep their case', () => {
    const { commands, diagnostics } = parse('PUSH Constant 1\nLabel Loop\nGOTO Loop')
    expect(formatVm(commands)).toBe('push constant 1\nlabel Loop\ngoto Loop\n')
    expect(diagnostics).toMatchObject([{ code: 'vm-upper-case', severity: 'warning' }])
  })

  test('negative constants work, with one warning', () => {
    const { commands, diagnostics } = parse('push constant -1\npush constant -32768')
    expect(commands).toMatchObject([{ index: -1 }, { index: -32768 }])
    expect(diagnostics).toMatchObject([{ code: 'vm-negative-constant', severity: 'warning' }])
  })

  test('minus zero is zero', () => {
    expect(parse('push constant -0')).toMatchObject({ commands: [{ index: 0 }], diagnostics: [] })
  })

  test.each(['constructor', '__proto__', '0', 'ret.0', 'a/b', 'push', 'é'])(
    '%s is an ordinary name',
    (name) => {
      expect(problems(`function ${name} 0\nlabel ${name}\ngoto ${name}`)).toEqual([])
    },
  )
})

test("as in the course's emulator, the last of two labels counts, and `return 0` returns", () => {
  const { commands, diagnostics, refusals } = parse('label A\ngoto A\nlabel A\nreturn 0')
  expect(formatVm(commands)).toBe(formatVm(parse('goto A\nlabel A\nreturn').commands))
  expect(diagnostics).toMatchObject([
    { code: 'vm-duplicate-label', severity: 'warning', line: 3 },
    { code: 'vm-spare-operand', severity: 'warning', line: 4 },
  ])
  expect(refusals).toEqual([])
})

describe('errors', () => {
  test.each([
    ['psh constant 1', '1:1 vm-unknown-command'],
    ['constructor', '1:1 vm-unknown-command'],
    ['add;', '1:1 vm-unknown-command'],
    ['push __proto__ 1', '1:6 vm-unknown-segment'],
    ['push constant', '1:6 vm-missing-operand'],
    ['goto', '1:1 vm-missing-operand'],
    ['function Main.main', '1:10 vm-missing-operand'],
    ['neg x', '1:5 vm-spare-operand'],
    ['push constant 1 add', '1:17 vm-spare-operand'],
    ['push constant 0x10', '1:15 vm-not-a-number'],
    ['push constant 1.5', '1:15 vm-not-a-number'],
    ['push constant 1e3', '1:15 vm-not-a-number'],
    ['push constant 32768', '1:15 vm-out-of-range'],
    ['push constant -32769', '1:15 vm-out-of-range'],
    [`push constant ${'9'.repeat(400)}`, '1:15 vm-out-of-range'],
    ['push local -1', '1:12 vm-out-of-range'],
    ['pop temp 8', '1:10 vm-out-of-range'],
    ['push pointer 2', '1:14 vm-out-of-range'],
    ['call f -1', '1:8 vm-out-of-range'],
    ['pop constant 0', '1:5 vm-pop-constant'],
    ['label A\ngoto a', '2:1 vm-missing-label'],
    ['label A\nfunction f 0\nif-goto A', '3:1 vm-missing-label'],
    ['add\n /* sub', '2:2 unclosed-comment'],
    ['/*/', '1:1 unclosed-comment'],
  ])('%j', (text, problem) => {
    expect(problems(text)).toEqual([problem])
    expect(parse(text).diagnostics.every(isError)).toBe(true)
  })

  test('have a frame and, for a slip, the nearest word', () => {
    const [diagnostic] = parse('add\npush locl 0').diagnostics
    expect(diagnostic).toMatchObject({ file: 'Main.vm', remedy: 'Did you mean `local`?' })
    expect(diagnostic.frame).toMatch(/> 2 \| push locl 0\n +\| {6}\^/)
  })

  test('come together, in order', () => {
    expect(problems('goto A\npop constant 1\nadd 1')).toHaveLength(3)
    expect(problems('goto A\npop constant 1')[0]).toMatch(/^1:1/)
  })

  test('a flood is cut short with a count', () => {
    const { diagnostics } = parse('nonsense\n'.repeat(5000))
    expect(diagnostics).toHaveLength(MAX_DIAGNOSTICS + 1)
    expect(diagnostics.at(-1).message).toContain(`${5000 - MAX_DIAGNOSTICS} more`)
  })

  test('too many commands are refused at the limit', () => {
    expect(problems('add\n'.repeat(MAX_COMMANDS + 9))).toEqual([
      `${MAX_COMMANDS + 1}:1 too-many-commands`,
    ])
  })
})

test('labels belong to their function, or to the code before the first', () => {
  const text = 'label A\ngoto A\nfunction f 2\nlabel A\nfunction g 0'
  expect(problems(text)).toEqual([])
  expect(splitFunctions(parse(text).commands)).toEqual([
    { name: undefined, locals: 0, start: 0, end: 2 },
    { name: 'f', locals: 2, start: 2, end: 4 },
    { name: 'g', locals: 0, start: 4, end: 5 },
  ])
})
