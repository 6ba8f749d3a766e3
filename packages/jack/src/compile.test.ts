import { MAX_DIAGNOSTICS, MAX_NESTING, sourceFile } from '@nandpack/core'
import { formatVm, parseVm } from '@nandpack/vm'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compileJack, JACK_KEYWORDS } from './index.ts'

const compile = (text) => compileJack(sourceFile('Main.jack', text))
const inMethod = (body) =>
  `class Main { static int s; field int f; method void m(int p) { var Array a; var Main o;\n${body}\n} }`
const commandsOf = (text) => formatVm(compile(text).commands).trim().split('\n')
/** Without the three commands that start a method. */
const bodyOf = (body) => commandsOf(inMethod(body)).slice(3).join('; ')
const problemsOf = (text) =>
  compile(text).diagnostics.map((d) => `${d.line}:${d.column} ${d.severity} ${d.code}`)

describe('commands', () => {
  test.each([
    [
      'let s = f + p * 2;',
      'push this 0; push argument 1; add; push constant 2; call Math.multiply 2; pop static 0',
    ],
    ['let s = -~true;', 'push constant 0; not; not; neg; pop static 0'],
    [
      'let a[1] = a[2];',
      'push constant 1; push local 0; add; push constant 2; push local 0; add; pop pointer 1; push that 0; pop temp 0; pop pointer 1; push temp 0; pop that 0',
    ],
    ['do m(null);', 'push pointer 0; push constant 0; call Main.m 2; pop temp 0'],
    ['do o.m(this);', 'push local 1; push pointer 0; call Main.m 2; pop temp 0'],
    ['do Sys.halt();', 'call Sys.halt 0; pop temp 0'],
    [
      'while (p) {}',
      'label WHILE_EXP0; push argument 1; not; if-goto WHILE_END0; goto WHILE_EXP0; label WHILE_END0',
    ],
    [
      'if (p) {} else {}',
      'push argument 1; if-goto IF_TRUE0; goto IF_FALSE0; label IF_TRUE0; goto IF_END0; label IF_FALSE0; label IF_END0',
    ],
    ['return;', 'push constant 0; return'],
  ])('%s', (body, commands) => {
    expect(bodyOf(body)).toBe(commands)
    expect(problemsOf(inMethod(body))).toEqual([])
  })

  test('a constructor allocates its fields', () => {
    const text = 'class Main { field int x, y; constructor Main new() { return this; } }'
    expect(commandsOf(text).slice(1, 4)).toEqual([
      'push constant 2',
      'call Memory.alloc 1',
      'pop pointer 0',
    ])
  })

  test('strings have escapes, and hide comment marks', () => {
    const codes = bodyOf(String.raw`let s = "\"\\\n\101\q//";`).match(/(?<=constant )\d+/g)
    expect(codes.map(Number)).toEqual([7, 34, 92, 10, 65, 113, 47, 47])
  })

  test('a name means a parameter, then a local, then a field, then a static', () => {
    const text = `class Main { static int a, b, c, d; field int a, b, c;
      method int m(int a) { var int a, b; return a + b + c + d; } }`
    expect(
      commandsOf(text)
        .slice(3)
        .filter((command) => command.startsWith('push')),
    ).toEqual(['push argument 1', 'push local 1', 'push this 2', 'push static 3'])
  })

  test('`else if` means `else { if }`', () => {
    expect(bodyOf('if (p) {} else if (s) {} else if (f) {} else { return; } let s = 1;')).toBe(
      bodyOf('if (p) {} else { if (s) {} else { if (f) {} else { return; } } } let s = 1;'),
    )
  })

  test('names that JavaScript reserves are ordinary', () => {
    const text = 'class Main { function int toString(int __proto__) { return __proto__; } }'
    expect(commandsOf(text)).toEqual(['function Main.toString 0', 'push argument 0', 'return'])
  })

  test('line ends, a BOM and pasted blanks change nothing', () => {
    const clean = inMethod('let s = 1; // é\nreturn;')
    const saved = `\uFEFF${clean.replaceAll('\n', '\r').replaceAll(' ', '\u00a0')}\x1a`
    expect(compile(saved).commands).toEqual(compile(clean).commands)
  })

  test('commands keep their Jack positions, and variables their names', () => {
    const { commands, names } = compile(inMethod('let s =\n  Math.abs(p);'))
    expect(commands.slice(3).map(({ line, column }) => [line, column])).toEqual([
      [3, 12],
      [3, 3],
      [2, 1],
    ])
    const typed = (declared) => declared.map(({ name, type }) => `${type} ${name}`).join(', ')
    const method = names.functions.get('Main.m')
    expect(names.className).toBe('Main')
    expect(method).toMatchObject({ kind: 'method', returnType: 'void', prologue: 2 })
    expect([names.statics, names.fields, method.arguments, method.locals].map(typed)).toEqual([
      'int s',
      'int f',
      'Main this, int p',
      'Array a, Main o',
    ])
  })
})

describe('diagnostics', () => {
  test.each([
    ['let q = q;', '2:5 error jack-undeclared'],
    ['let s = 32768;', '2:9 error jack-number-too-large'],
    ['let s = 1\nlet s = 2;', '2:10 error jack-syntax'],
    ['let s = 1; var int z; let z = 1;', '2:12 error jack-late-declaration'],
    ['if (p != 1) { let s = 1; } else { let s = 2; }', '2:7 error jack-syntax'],
    ['let s = 1; /* open', '2:12 error unclosed-comment'],
    ['let s = "😀";', '2:9 error jack-foreign-character'],
    ['let s = "é";', '2:9 warning jack-foreign-character'],
    ['let s = 1.5;', '2:9 warning jack-fraction'],
    ['let s = "open\n;', '2:9 warning jack-unclosed-string'],
    ['if (p) {} else if (s) {}', '2:11 warning jack-else-if'],
    ['return 1;', '2:1 warning jack-return'],
    ['var int p;', '2:9 warning jack-redeclared'],
    ['} function void g() { let f = 1;', '2:27 error jack-no-object'],
    ['} function void g() { do m(1);', '2:26 error jack-no-object'],
    ['} function Main g() { return this;', '2:30 error jack-no-object'],
    ['if (p) {\n} function void g() {', '3:3 error jack-syntax'],
  ])('%s', (body, problem) => {
    expect(problemsOf(inMethod(body))).toEqual([problem])
  })

  test.each([
    ['', '1:1 error jack-syntax'],
    ['class Other {}', '1:7 warning jack-class-name'],
    ['class Main {} }', '1:15 error jack-syntax'],
    ['class Main {} /*', '1:15 warning unclosed-comment'],
  ])('the file %j', (text, problem) => {
    expect(problemsOf(text)).toEqual([problem])
  })

  test.each([
    ['if (p <= 1) {}', '~(a > b)'],
    ['s = 1;', '`let`'],
    ["let s = 'a';", 'no character constants'],
    ['var int count; let cuont = 1;', 'Did you mean `count`?'],
  ])('%s has a remedy', (body, remedy) => {
    expect(compile(inMethod(body)).diagnostics[0].remedy).toContain(remedy)
  })

  test("a file's errors come together", () => {
    const text = `class Main {
      field int 1x;
      function void f(int) { let = 1; }
      function void g() { while (1 +) { do nobody.; } let y = 2; }
    }`
    expect(compile(text).diagnostics.map(({ line }) => line)).toEqual([2, 3, 3, 4, 4, 4])
  })

  test('a flood is cut short', () => {
    const { diagnostics } = compile(inMethod('let;'.repeat(1000)))
    expect(diagnostics).toHaveLength(MAX_DIAGNOSTICS + 1)
  })
})

describe('size', () => {
  const nested = {
    parentheses: (depth) => `let s = ${'('.repeat(depth)}1${')'.repeat(depth)};`,
    signs: (depth) => `let s = ${'-'.repeat(depth)}1;`,
    calls: (depth) => `let s = ${'m('.repeat(depth)}1${')'.repeat(depth)};`,
    indexes: (depth) => `let s = ${'a['.repeat(depth)}1${']'.repeat(depth)};`,
    blocks: (depth) => `${'while (p) {'.repeat(depth)}${'}'.repeat(depth)}`,
  }

  test.each(Object.entries(nested))('%s nest up to the limit', (_, make) => {
    expect(problemsOf(inMethod(make(MAX_NESTING)))).toEqual([])
    expect(problemsOf(inMethod(make(100_000)))).toEqual([
      expect.stringContaining('nested-too-deeply'),
    ])
  })

  test('chains of operators and of `else` have no such limit', () => {
    expect(problemsOf(inMethod(`let s = 1${' + 1'.repeat(50_000)};`))).toEqual([])
    expect(
      problemsOf(inMethod(`${'if (p) {} else {'.repeat(20_000)}${'}'.repeat(20_000)}`)),
    ).toEqual([])
  })

  test.each([
    ['a string', `let s = "${'x'.repeat(32768)}";`],
    ['a call', `do m(1${',1'.repeat(32767)});`],
    ['a declaration', `var int ${Array.from({ length: 32768 }, (_, index) => `v${index}`)};`],
  ])('%s that a VM operand cannot count is refused', (_, body) => {
    expect(problemsOf(inMethod(body))).toEqual([expect.stringContaining('jack-too-many')])
  })

  test('too many commands are refused', () => {
    expect(problemsOf(inMethod(`let s = 1${'+1'.repeat(300_000)};`))).toEqual([
      expect.stringContaining('too-many-commands'),
    ])
  })
})

test('any text gives an error or valid VM code', () => {
  const word = fc.oneof(
    fc.constantFrom(
      ...JACK_KEYWORDS,
      ...'{}()[].,;+-*/&|<>=~"\\\n',
      '/*',
      '//',
      'a',
      'p',
      '7',
      '40000',
      '',
    ),
    fc.string({ unit: 'binary', maxLength: 3 }),
  )
  const valid = inMethod(
    'while ( p < 3 ) { if ( a [ p ] ) { do o . m ( "x" ) ; } else { let a [ 1 ] = - f ; } } return ;',
  ).split(' ')
  const edited = fc
    .array(fc.tuple(fc.nat(valid.length - 1), word), { maxLength: 3 })
    .map((edits) => edits.reduce((words, [at, text]) => words.with(at, text), valid))
  fc.assert(
    fc.property(fc.oneof(edited, fc.array(word, { maxLength: 40 })), (words) => {
      const { commands, diagnostics } = compile(words.join(' '))
      if (diagnostics.some(({ severity }) => severity === 'error')) return
      expect(parseVm(sourceFile('Main.vm', formatVm(commands))).diagnostics).toEqual([])
    }),
    { seed: 11, numRuns: 4000 },
  )
})
