import { CompileError, lineText, sourceFile } from '@nandpack/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compile } from '../compile.ts'
import { Analyzer, analyze } from './analyze.ts'

const BALL = `class Ball {
  field int x;
  constructor Ball new(int at) { let x = at; return this; }
  method void move(int dx, int dy) { let x = x + dx; return; }
  method int left() { return x; }
  function void reset() { return; }
}`
const main = (body, declarations = '') =>
  `class Main { function void main() { var Ball b; var int i; var String s; ${declarations}\n${body}\nreturn; } }`
const program = (body, declarations) => ({
  'Ball.jack': BALL,
  'Main.jack': main(body, declarations),
})

const textAt = (files, { file, line, column, endColumn }) =>
  lineText(sourceFile(file, files[file]), line).slice(column - 1, endColumn - 1)
const marked = (files, options) =>
  analyze(files, options).diagnostics.map((one) => `${one.code} ${textAt(files, one)}`)

function refusalsOf(files, options) {
  try {
    compile(files, { ...options, strict: true })
    return []
  } catch (thrown) {
    if (!(thrown instanceof CompileError)) throw thrown
    return thrown.diagnostics.filter(({ severity }) => severity === 'error').map(({ code }) => code)
  }
}

describe('across classes', () => {
  test.each([
    ['do Ball.move(1, 2);', 'method-as-function Ball.move', 'is a method', true],
    ['do Ball.move(b, 1, 2);', 'method-as-function Ball.move', 'is a method', true],
    ['do b.reset();', 'function-as-method b.reset', 'is a function', true],
    ['let b = b.new(1);', 'function-as-method b.new', 'is a constructor', true],
    ['do b.move(1);', 'argument-count b.move', 'takes 2 arguments, not 1', true],
    ['let b = Ball.new();', 'argument-count Ball.new', 'takes 1 argument, not 0', true],
    ['let i = 1 + b.move(1, 2);', 'void-value b.move', '`void`', false],
    ['let i = String.length(s);', 'method-as-function String.length', 'is a method', false],
    ['let i = s.newLine();', 'function-as-method s.newLine', 'is a function', false],
    ['let i = s.length(1);', 'argument-count s.length', 'takes 0 arguments, not 1', false],
    ['if (Output.println()) {}', 'void-value Output.println', '`void`', false],
  ])('%s', (body, mark, message, isRefused) => {
    const files = program(body)
    expect(marked(files)).toEqual([mark])
    const { diagnostics } = analyze(files)
    expect(diagnostics[0]).toMatchObject({ severity: 'warning', line: 2 })
    expect(diagnostics[0].message).toContain(message)
    expect(compile(files).warnings).toEqual(diagnostics)
    expect(refusalsOf(files)).toEqual(isRefused ? [diagnostics[0].code] : [])
  })

  test('right calls get no warning, and each wrong one gets its own', () => {
    expect(marked(program('let b = Ball.new(s.length()); do b.left(); do Ball.reset();'))).toEqual(
      [],
    )
    expect(marked(program('do b.reset(); do b.reset();'))).toHaveLength(2)
  })

  test.each([
    ['Bal', 'Ball'],
    ['string', 'String'],
    ['bool', 'boolean'],
    ['Int', 'int'],
  ])('the type %s is taken for %s, once in a file', (type, meant) => {
    const files = program('', `var ${type} p; var ${type} q;`)
    expect(marked(files)).toEqual([`unknown-type ${type}`])
    expect(compile(files).warnings[0].remedy).toBe(`Did you mean \`${meant}\`?`)
    expect(refusalsOf(files)).toEqual([])
  })

  test("a variable with its class's name is given as the cause", () => {
    const [{ remedy }] = analyze(program('let b = Ball.new(1);', 'var Ball Ball;')).diagnostics
    expect(remedy).toContain('Rename the variable')
  })

  test('nothing is assumed of VM code, in the folder or as the OS', () => {
    const vm = (...names) =>
      names.map((name) => `function ${name} 0\npush constant 0\nreturn\n`).join('')
    const files = {
      'Main.jack': main('let i = Ball.move() + b.move(1) + String.length();', 'var Wall w;'),
      'Ball.vm': vm('Ball.move', 'Wall.new'),
    }
    expect(marked(files, { osFiles: { 'String.vm': vm('String.length') } })).toEqual([])
  })

  test("an OS folder's Jack is what calls are held to, and its classes are types", () => {
    const files = {
      'Main.jack': main('let i = Math.abs(1);', 'var Disk d;'),
      'Ball.jack': 'class Ball {}',
    }
    const osFiles = {
      'Math.jack': `class Math { function void init() { return; }
        function void abs(int x) { return; } }`,
      'Disk.jack': 'class Disk {}',
    }
    expect(marked(files, { osFiles })).toEqual(['void-value Math.abs'])
  })

  test('VM code that calls a method counts the object', () => {
    const files = { 'Ball.jack': BALL, 'A.vm': 'function A.f 0\ncall Ball.left 0\nreturn' }
    expect(analyze(files).diagnostics).toMatchObject([
      { message: '`Ball.left` takes 1 argument, not 0', remedy: expect.stringContaining('object') },
    ])
  })

  test('calls that Jack makes unasked are checked too', () => {
    expect(marked(program('let i = i * i;'), { os: 'none' })).toEqual([
      'undefined-function new',
      'undefined-function *',
    ])
  })

  test('errors hide no warning, and cause none', () => {
    const body = 'do b.reset(); let i = Output.println(); do b.lft(); do b.move(1, ;'
    expect(marked(program(body))).toEqual([
      'function-as-method b.reset',
      'void-value Output.println',
      'undefined-function b.lft',
      'jack-syntax ;',
    ])
    const broken = BALL.replace('int dx, int dy', 'int dx int dy').replace(
      'method int',
      'methd int',
    )
    const files = { ...program('do b.move(1, 2); do b.left();'), 'Ball.jack': broken }
    expect(new Set(analyze(files).diagnostics.map(({ file }) => file))).toEqual(
      new Set(['Ball.jack']),
    )
  })

  test('a program with its `main` in another class is told so; a library is not', () => {
    const files = { 'm3.jack': 'class m3 { function void main() { return; } }' }
    expect(compile(files).warnings).toMatchObject([
      { message: expect.stringContaining('Main.main'), remedy: expect.stringContaining('m3.main') },
    ])
    expect(marked(files)).toEqual(['undefined-function main'])
    expect(marked({ 'Ball.jack': BALL })).toEqual([])
  })
})

describe('analyze', () => {
  test("gives a class's symbols, errors or not", () => {
    const files = { 'A.jack': 'class A { field int x; method A f(char c) { var Array a; let a = ' }
    const { symbols } = analyze(files)
    expect(symbols.map((one) => [one.kind, one.name, one.type, one.container])).toEqual([
      ['class', 'A', undefined, undefined],
      ['field', 'x', 'int', 'A'],
      ['method', 'A.f', 'A', 'A'],
      ['parameter', 'c', 'char', 'A.f'],
      ['local', 'a', 'Array', 'A.f'],
    ])
    expect(symbols.map((one) => textAt(files, one))).toEqual(['A', 'x', 'f', 'c', 'a'])
  })

  test('reads every kind of source', () => {
    const files = {
      'A.vm': 'function A.f 0\r\nlabel l\r\npush konstant 1\r\nreturn',
      'B.nut': '(def d (x) () (* x x))\n(def e () () (new 2))',
      'C.asm': '(LOOP)\nD=Q',
      'D.hack': '01',
      'E.jack': '\0',
      'notes.txt': '?',
    }
    const { diagnostics, symbols } = analyze(files)
    expect(diagnostics.map(({ file }) => file)).toEqual(['A.vm', 'C.asm', 'D.hack', 'E.jack'])
    expect(symbols.map((one) => `${one.name} ${one.column} ${textAt(files, one)}`)).toEqual([
      'A.f 10 A.f',
      'l 7 l',
      'B.d 6 d',
      'B.e 6 e',
      'LOOP 2 LOOP',
    ])
  })

  test('cuts a flood short in each file by itself', () => {
    const flood = (name) => `class ${name} { method void f() { ${'do g();'.repeat(60)} return; } }`
    const { diagnostics } = analyze({ 'A.jack': flood('A'), 'B.jack': flood('B') })
    const codes = [...Array(50).fill('undefined-function'), 'more-problems']
    expect(diagnostics.map(({ code }) => code)).toEqual([...codes, ...codes])
  })

  test('has nothing to say of no files, and reports a bad option', () => {
    expect(analyze({})).toEqual({ diagnostics: [], symbols: [] })
    expect(analyze(program(''), { optimize: 'fast' }).diagnostics).toMatchObject([
      { code: 'bad-option' },
    ])
  })

  test('takes any edit, and gives the same after it as from scratch', () => {
    const files = program('let b = Ball.new(1); while (b.left() < 9) { do b.move(i, -i); }')
    const analyzer = new Analyzer()
    const edit = fc.tuple(
      fc.constantFrom(...Object.keys(files)),
      fc.nat(BALL.length),
      fc.constantFrom(0, 1, 7, 1000),
      fc.constantFrom('', ...'{}().,;"x', '/*', ' function ', ' else ', ' void ', '\r\n', '😀'),
    )
    fc.assert(
      fc.property(edit, ([name, at, length, text]) => {
        const edited = {
          ...files,
          [name]: files[name].slice(0, at) + text + files[name].slice(at + length),
        }
        expect(analyzer.analyze(edited)).toEqual(analyze(edited))
      }),
      { seed: 12, numRuns: 200 },
    )
  })

  test('does not parse an unchanged file again', () => {
    const analyzer = new Analyzer()
    const treesAfter = (files: Record<string, string>) => {
      analyzer.analyze(files)
      return ['Ball.jack', 'Main.jack'].map((name) => analyzer.read(name, files[name]).jack)
    }
    const [before, after] = [treesAfter(program('')), treesAfter(program('do b.'))]
    expect(after[0]).toBe(before[0])
    expect(after[1]).not.toBe(before[1])
  })
})
