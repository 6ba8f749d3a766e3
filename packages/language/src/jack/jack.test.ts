import { assemblyRows, compile } from '@nandpack/compiler'
import { wordsByFunction } from '@nandpack/core'
import { describe, expect, test } from 'vitest'
import { applied, folder } from '../fixtures/folder.ts'
import { OS_API } from './os-api.ts'

const BALL = `/** A ball. */
class Ball {
  field int x; // From the left.
  /**
   * Makes one.
   * At rest.
   */
  constructor Ball new(int at, boolean isRed) { let x = at & isRed; return this; }
  method int left() { return x; }
  method void dispose() { do Memory.deAlloc(this); return; }
}`

const main = (body: string) => `class Main {
  static int count;
  function void main() {
    var Ball ball; var Array cells; var int n;
    ${body}
    return;
  }
}`

const inMain = (body: string, more = {}) =>
  folder({ 'Ball.jack': BALL, 'Main.jack': main(body), ...more })

describe('completion', () => {
  const labels = ({ service, file, at }: ReturnType<typeof folder>) =>
    service.completions(file, at).map(({ label }) => label)

  test.each([
    ['do ball.‸', ['left', 'dispose']],
    ['let n = ball.le‸ft();', ['left', 'dispose']],
    ['ball.‸', ['left', 'dispose']],
    ['let ball = Ball.‸', ['new']],
    ['if (cells.‸', ['dispose']],
    ['do Sys.‸', ['halt', 'wait', 'error']],
    ['do n.‸', []],
    ['let ‸', ['ball', 'cells', 'n', 'count']],
    ['let do‸', ['ball', 'cells', 'n', 'count']],
    ['wh‸', ['let', 'do', 'if', 'while', 'return', 'var']],
    ['if (n) {} ‸', ['let', 'do', 'if', 'while', 'return', 'else']],
    ['var int a, ‸', []],
    ['var Ball ‸', []],
    ['// ball.‸', []],
    ['/* ball.‸ */', []],
    ['do Output.printString("ball.‸");', []],
  ])('%s', (body, expected) => expect(labels(inMain(body))).toEqual(expected))

  test('offers types, terms and members where they may stand', () => {
    expect(labels(inMain('var ‸'))).toEqual(expect.arrayContaining(['int', 'Ball', 'String']))
    const terms = labels(inMain('let n = 1 + ‸'))
    expect(terms).toEqual(expect.arrayContaining(['n', 'Math', 'null']))
    expect(terms).not.toContain('this')
    const inBall = (from: string, to: string) =>
      labels(folder({ 'Ball.jack': BALL.replace(from, to) }))
    expect(inBall('return x', 'return ‸')).toEqual(expect.arrayContaining(['x', 'left', 'this']))
    expect(inBall('left()', 'left(‸)')).toContain('boolean')
    expect(inBall('method void', '‸ method void')).toContain('constructor')
  })

  test("knows the OS's headings where the folder has it as VM code, and other VM code's names", () => {
    const vm = { 'Math.vm': 'function Math.abs 0', 'Fast.vm': 'function Fast.fill 0' }
    const { service, file, at } = inMain('do Math.‸', vm)
    expect(service.completions(file, at)[0].detail).toBe('function int Math.abs(int x)')
    expect(labels(inMain('do Fast.‸', vm))).toEqual(['fill'])
  })

  test('describes only what the OS has', () => {
    const { service } = folder({})
    const declared = [...OS_API.keys()].filter((name) => {
      const [owner, member] = name.split('.')
      return service.outline(`os/${owner}.jack`)[0].children.some((one) => one.name === member)
    })
    expect(declared).toEqual([...OS_API.keys()])
  })
})

test.each([
  ['let ball = Ball.new(‸', 'int at'],
  ['let ball = Ball.new(Math.max(1, 2), (1 + ‸', 'boolean isRed'],
  ['let ball = Ball.new(1, Math.max(‸));', 'int x'],
  ['Screen.drawPixel(cells[0], ‸', 'int y'],
  ['do Ball.new(1, 2)‸;', undefined],
  ['if (‸', undefined],
])('signature help in %s', (body, parameter) => {
  const { service, file, at } = inMain(body)
  const help = service.signature(file, at)
  expect(help?.label.slice(...help.parameters[help.active])).toBe(parameter)
})

test('hover shows a declaration and its comment', () => {
  const shown = ({ service, file, at }: ReturnType<typeof folder>) => {
    const hover = service.hover(file, at)
    return [hover?.code[0].text, hover?.documentation]
  }
  expect(shown(inMain('do Ball.n‸ew(1, 2);'))).toEqual([
    'constructor Ball Ball.new(int at, boolean isRed)',
    'Makes one.\nAt rest.',
  ])
  expect(shown(inMain('do B‸all.new(1, 2);'))).toEqual(['class Ball', 'A ball.'])
  expect(shown(inMain('do Math.‸min(1, 2);'))[1]).toBe('The lesser of the two.')
  const field = folder({ 'Ball.jack': BALL.replace('return x', 'return x‸') })
  expect(shown(field)).toEqual(['field int x', 'From the left.'])
})

test("definitions and references go by the receiver's type", () => {
  const body = 'do ball.dis‸pose(); do cells.dispose();'
  expect(inMain(body).references()).toEqual(['Ball.jack:10 dispose', 'Main.jack:5 dispose'])
  expect(inMain('do cells.‸dispose();').definitions()).toEqual([
    expect.stringMatching(/^os\/Array.jack:\d+ dispose$/),
  ])
  const ownArray = { 'Array.jack': 'class Array { method void dispose() { return; } }' }
  expect(inMain('do cells.‸dispose();', ownArray).definitions()).toEqual(['Array.jack:1 dispose'])
  expect(inMain('do Array.‸new(1);', ownArray).definitions()).toEqual([])
})

describe('rename', () => {
  function renamed({ service, files, file, at }: ReturnType<typeof folder>, name: string) {
    const result = service.rename(file, at, name)
    return 'refusal' in result ? result.refusal : applied(files, result)
  }

  test("tells two classes' dispose apart, reaches VM code, and leaves a compiled copy", () => {
    const vm = {
      'Fast.vm': 'function Fast.f 0\ncall Ball.dispose 1',
      'Main.vm': 'call Ball.dispose 1',
    }
    expect(renamed(inMain('do ball.‸dispose(); do cells.dispose();', vm), 'free')).toEqual({
      'Ball.jack': BALL.replace('dispose', 'free'),
      'Main.jack': main('do ball.free(); do cells.dispose();'),
      'Fast.vm': 'function Fast.f 0\ncall Ball.free 1',
      'Main.vm': 'call Ball.dispose 1',
    })
  })

  test('a class takes its file with it', () => {
    expect(renamed(inMain('do ‸Ball.new(1, 2);', { 'F.vm': 'call Ball.new 2' }), 'Puck')).toEqual({
      'Puck.jack': BALL.replaceAll('Ball', 'Puck'),
      'Main.jack': main('do Puck.new(1, 2);').replace('Ball', 'Puck'),
      'F.vm': 'call Puck.new 2',
    })
  })

  test.each([
    ['let ‸n = 1;', 'cells', 'already declared on line 4'],
    ['let ‸n = 1;', 'count', 'already declared on line 2'],
    ['let ‸count = 1;', 'n', 'already declared on line 4'],
    ['let ‸n = Math.abs(1);', 'Math', 'would hide the class'],
    ['let ‸n = 1;', 'while', 'cannot be a name'],
    ['let ‸n = 1;', 'a b', 'cannot be a name'],
    ['let ‸n = 1;', '', 'cannot be a name'],
    ['let ‸n = 1; n = 2;', 'm', 'A syntax error hides'],
    ['do ball.‸left();', 'dispose', 'already a `Ball.dispose`'],
    ['do ‸Ball.new(1, 2);', 'Screen', 'already a class'],
    ['do ‸Ball.new(1, 2);', 'main', 'already a file'],
    ['do ‸Ball.new(1, 2);', 'cells', 'would hide the class'],
    ['do Math.‸abs(1);', 'size', "The OS's names"],
    ['do Main.‸main();', 'start', 'by that name'],
    ['do ‸Main.main();', 'Start', 'by that name'],
  ])('%s to "%s" is refused', (body, name, reason) => {
    expect(renamed(inMain(body), name)).toContain(reason)
  })

  test('works beside a syntax error that hides nothing', () => {
    expect(renamed(inMain('let ‸n = 1; do ball.'), 'm')).toMatchObject({
      'Main.jack': main('let m = 1; do ball.').replace('int n', 'int m'),
    })
  })
})

describe('quick fixes', () => {
  test.each([
    ['let n = 1‸', 'let n = 1;'],
    ['let n = 1 ‸let n = 2;', 'let n = 1; let n = 2;'],
    ['‸n = 1;', 'let n = 1;'],
    ['‸cells[0] = 1;', 'let cells[0] = 1;'],
    ['‸ball.dispose();', 'do ball.dispose();'],
    ['‸int m;', 'var int m;'],
    ['‸whlie (n) {}', 'while (n) {}'],
    ['let ‸cuont = cuont + 1;', 'let count = count + 1;'],
    ['do ‸ball.dispsoe();', 'do ball.dispose();'],
    ['do ‸bal.left();', 'do ball.left();'],
    ['do ‸Ouptut.println();', 'do Output.println();'],
    ['var ‸bool a; var bool b;', 'var boolean a; var boolean b;'],
  ])('%s', (body, expected) => expect(inMain(body).fixed()).toEqual([main(expected)]))

  test('`return` is added in the style of the file', () => {
    const text = (rest: string) => `class Main {\r\n\tfunction int f() {\r\n\t\t${rest}\t}\r\n}`
    expect(folder({ 'Main.jack': text('‸do Sys.halt();\r\n') }).fixed()).toEqual([
      text('do Sys.halt();\r\n\t\treturn 0;\r\n'),
    ])
  })

  test.each([
    ['1 + 2 * 3', '1 + (2 * 3)', '(1 + 2) * 3'],
    ['n < 1 & n > 2 + 3', 'n < 1 & (n > (2 + 3))', '((n < 1 & n) > 2) + 3'],
    ['1 - 2 * 3 - 4 / -5', '1 - (2 * 3) - (4 / -5)', '((1 - 2) * 3 - 4) / -5'],
  ])('%s gets parentheses either way', (typed, ...fixed) => {
    const bodies = fixed.map((value) => `let n = ${value};`)
    expect(inMain(`let n = ‸${typed};`).fixed()).toEqual(bodies.map(main))
    for (const body of bodies) expect(inMain(body).findings().join()).not.toContain('precedence')
  })
})

test('advice is given in the editor, and not by a build', () => {
  const { findings, files, service } = inMain('let n = 1 + 2 * 3; let cells[0] = 1 * 2 + 3 < 4;')
  expect(findings()).toEqual([
    'jack-unused count',
    'jack-unused ball',
    'jack-unused n',
    'jack-precedence 1 + 2 * 3',
  ])
  expect(service.findings('Main.jack')[2].message).toBe('`n` is set but never read')
  expect(compile(files).warnings).toEqual([])
  expect(inMain('ball.left(count, cells, n);').findings()).toEqual(['jack-syntax ball'])
})

test("sizes and a line's code are those of a build, whatever is wrong elsewhere", () => {
  const { files, service } = inMain('let ball = Ball.new(1, 2); let count = ball.left();')
  const program = compile(files)
  const built = wordsByFunction(program).find(({ name }) => name === 'Ball.left')
  service.setFiles({ ...files, 'Other.jack': 'class' })
  expect(service.sizes('Ball.jack', 9, 9)).toMatchObject([
    { name: 'Ball.left', words: built?.words },
  ])
  const rows = assemblyRows(program).filter(({ file, line }) => file === 'Ball.jack' && line === 9)
  const texts = (...kinds: string[]) =>
    rows.filter(({ kind }) => kinds.includes(kind)).map(({ text }) => text.trim())
  expect(service.lineCode('Ball.jack', 9)).toEqual({
    commands: ['function Ball.left 0', 'push argument 0', 'pop pointer 0', 'push this 0', 'return'],
    assembly: texts('instruction', 'label'),
  })
  expect(service.hover('Main.jack', { line: 6, column: 5 })?.code[0].text).toBe(
    'push constant 0\nreturn',
  )
  expect(service.lineCode('Other.jack', 1)).toHaveProperty('refusal')
})

test('the outline and the highlights', () => {
  const { service, textAt } = folder({ 'Ball.jack': `‸${BALL}` })
  const [{ name, children }] = service.outline('Ball.jack')
  expect([name, ...children.map((one) => `${one.kind} ${one.name}`)]).toEqual([
    ...['Ball', 'field x', 'constructor new', 'method left', 'method dispose'],
  ])
  const onLine = (line: number) =>
    service
      .highlights('Ball.jack')
      .filter((one) => one.line === line)
      .map((one) => `${one.kind}${one.isOs ? '!' : ''} ${textAt(one)}`)
  expect(onLine(5)).toEqual(['comment    * Makes one.'])
  expect(onLine(10).slice(0, 6)).toEqual([
    ...['keyword method', 'type void', 'method dispose'],
    ...['keyword do', 'class! Memory', 'function! deAlloc'],
  ])
})

test.each([
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['CR', (text: string) => text.replaceAll('\n', '\r')],
  ['a doubled CR', (text: string) => text.replaceAll('\n', '\r\r\n')],
  ['a BOM', (text: string) => `\uFEFF${text.replaceAll('\n', ' ')}`],
])('positions are right with %s and characters beyond the BMP', (_, saved) => {
  const text = saved(main('/* 🎈🎈 */ let ‸n = /* 🎈 */ n + 𝑥;'))
  const { service, files, file, at, findings } = folder({ 'Main.jack': text, 'Ball.jack': BALL })
  expect(findings()).toContain('jack-undeclared 𝑥')
  expect(applied(files, service.rename(file, at, '𝑥') as never)[file]).toBe(
    saved(main('/* 🎈🎈 */ let 𝑥 = /* 🎈 */ 𝑥 + 𝑥;').replace('int n', 'int 𝑥')),
  )
})
