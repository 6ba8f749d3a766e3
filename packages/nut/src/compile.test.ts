import { sourceFile } from '@nandpack/core'
import { formatVm, parseVm } from '@nandpack/vm'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileNut } from './compile.ts'

const compile = (text, name = 'x.nut') => compileNut(sourceFile(name, text))
const main = (body) => `(enum 1 one) (def f x () x) (def main () (n)\n${body})`

test('each command knows the line of its form', () => {
  const { commands, names } = compile('(let g)\n(def add1 x (y) ; one more\n  (+ x\n     1))')
  expect(formatVm(commands)).toBe(
    'function x.add1 1\npush argument 0\npush constant 1\nadd\nreturn\n',
  )
  expect(commands.map(({ line }) => line)).toEqual([2, 3, 4, 3, 3])
  expect(names.statics).toEqual([{ name: 'g' }])
  expect(names.functions.get('x.add1')).toEqual({
    kind: 'function',
    arguments: [{ name: 'x' }],
    locals: [{ name: 'y' }],
  })
})

test('the file that has `main` is the class Main', () => {
  expect(compile('(def main () () 0)', 'my game.nut').commands[0].name).toBe('Main.main')
  expect(compile('(def f () () 0)', 'my game.nut').commands[0].name).toBe('my_game.f')
})

test('any name is an ordinary one', () => {
  const text = '(let __proto__) (def constructor is-even? größe (set __proto__ is-even?))'
  expect(compile(text).diagnostics).toEqual([])
})

test.each([
  [main('(do 1))'), 'nut-syntax', 8],
  [main('"open'), 'nut-syntax', 1],
  [main('()'), 'nut-syntax', 1],
  [main('(5 1)'), 'nut-syntax', 2],
  [main('0x10'), 'nut-syntax', 1],
  [main('(sys 3 0)'), 'nut-syntax', 6],
  [main('(set 1 2)'), 'nut-syntax', 6],
  [main('"é"'), 'nut-bad-character', 2],
  [main('"a\\q"'), 'nut-bad-character', 3],
  [main('32768'), 'nut-out-of-range', 1],
  [main('(+ 1)'), 'nut-bad-form', 1],
  [main('(while 1 2 3)'), 'nut-bad-form', 12],
  [main('(def g () () 0)'), 'nut-bad-form', 1],
  [main('1 2'), 'nut-bad-form', 3],
  [main('(+ 1 m)'), 'nut-undefined-variable', 6],
  [main('(g 1)'), 'nut-undefined-function', 2],
  [main('(f 1 2)'), 'nut-argument-count', 1],
  [main('(set one 2)'), 'nut-sets-constant', 6],
  [main(`"${'a'.repeat(12_000)}"`), 'nut-too-large', 1],
  [main(`(do ${'1 '.repeat(40_000)})`), 'nut-too-large', 1],
  [main(`${'(f '.repeat(600)}1${')'.repeat(600)}`), 'nested-too-deeply', 1498],
  ['\n(def f () () (do 1)\n(def g () () 2)', 'nut-syntax', 1],
  ['\n// not a comment', 'nut-syntax', 1],
  ['\n(def main x () 0)', 'nut-argument-count', 11],
  ['\n(def if () () 0)', 'nut-duplicate', 6],
  ['\n(def f x x 0)', 'nut-duplicate', 10],
  ['(let a)\n(enum 0 a)', 'nut-duplicate', 9],
  ['(def f () () 0)\n(def f () () 0)', 'nut-duplicate', 6],
  ['\n(enum 32767 a b)', 'nut-out-of-range', 15],
])('mistake %# is one error, at its place', (text, code, column) => {
  expect(compile(text).diagnostics).toMatchObject([{ code, line: 2, column }])
})

test('nesting up to the limit compiles', () => {
  expect(compile(main(`${'(if '.repeat(499)}n${' 1)'.repeat(499)}`)).diagnostics).toEqual([])
})

test('any text gives diagnostics, or commands that the VM parser accepts', () => {
  const heads = fc.constantFrom(
    ...'def let enum if while do set new vec setv sys + / < f A.b'.split(' '),
  )
  const atoms = fc.constantFrom('n', 'n', 'one', '1', '2', '-32768', '"s"', '""', '()', 'f')
  const { form } = fc.letrec((tie) => ({
    form: fc.oneof(
      { maxDepth: 3 },
      atoms,
      fc
        .tuple(heads, fc.array(tie('form'), { maxLength: 3 }))
        .map((parts) => `(${parts.flat().join(' ')})`),
    ),
  }))
  const scraps = fc
    .array(fc.oneof(heads, form, fc.constantFrom(...'()";\\\n.é')))
    .map((parts) => parts.join(' '))
  let compiled = 0
  const check = (text) => {
    const { commands, diagnostics } = compile(text)
    if (diagnostics.length > 0) return
    expect(parseVm(sourceFile('x.vm', formatVm(commands))).diagnostics).toEqual([])
    compiled++
  }
  const texts = fc.oneof(
    form,
    form.map(main),
    scraps,
    scraps.map(main),
    fc.string({ unit: 'binary' }),
  )
  fc.assert(fc.property(texts, check), { seed: 8, numRuns: 3000 })
  expect(compiled).toBeGreaterThan(200)
})
