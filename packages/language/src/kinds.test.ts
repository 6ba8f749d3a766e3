import { describe, expect, test } from 'vitest'
import { folder } from './fixtures/folder.ts'

describe('VM code', () => {
  const text = (line: string) =>
    `function A.f 0\nlabel LOOP\ngoto LOOP\nfunction A.g 0\nlabel LOOP /* call A.f 0 */\n${line}\nreturn`

  test('labels belong to their function, and functions to the folder', () => {
    expect(folder({ 'A.vm': text('if-goto ‸LOOP') }).references()).toEqual([
      'A.vm:5 LOOP',
      'A.vm:6 LOOP',
    ])
    const files = {
      'A.vm': text('call ‸B.h'),
      'B.jack': 'class B {\nfunction void h() { return; } }',
    }
    expect(folder(files).definitions()).toEqual(['B.jack:2 h'])
    expect(folder({ 'A.vm': text('call Math.‸abs 1') }).definitions()[0]).toMatch(/^os\/Math.jack/)
  })

  test('has diagnostics, fixes and an outline', () => {
    const { findings, fixed, service } = folder({ 'A.vm': text('‸goto LOPO') })
    expect(findings()).toEqual([expect.stringContaining('LOPO')])
    expect(fixed()).toEqual([text('goto LOOP')])
    expect(service.outline('A.vm').map(({ name, children }) => [name, children.length])).toEqual([
      ['A.f', 1],
      ['A.g', 1],
    ])
  })

  test('a compiled copy beside its source is not out of date at each keystroke', () => {
    const files = {
      'A.jack': 'class A { function void f() { return; } }',
      'A.vm': '‸function A.old 0',
    }
    expect(folder(files).findings().join()).not.toContain('unused-vm')
  })
})

describe('assembly', () => {
  const TEXT =
    'top = 5\n.macro WAIT(n)\n(LOOP)\n@(n + top)\n@LOOP\n.endm\n(LOOP)\n@i\nWAIT(top)\n@LOOP\nD=M[i]'
  const at = (from: string, to: string) =>
    folder({ 'A.asm': TEXT.replace(from, to), 'B.asm': TEXT })

  test.each([
    ['@LOOP\nD', '@‸LOOP\nD', ['A.asm:7 LOOP', 'A.asm:10 LOOP']],
    ['@LOOP', '@‸LOOP', ['A.asm:3 LOOP', 'A.asm:5 LOOP']],
    ['[i]', '[‸i]', ['A.asm:8 i', 'A.asm:11 i']],
    ['(n +', '(‸n +', ['A.asm:2 n', 'A.asm:4 n']],
    ['T(top)', 'T(‸top)', ['A.asm:1 top', 'A.asm:4 top', 'A.asm:9 top']],
    ['WAIT(top', '‸WAIT(top', ['A.asm:2 WAIT', 'A.asm:9 WAIT']],
  ])('%j', (from, to, references) => {
    expect(at(from, to).references()).toEqual(references)
    expect(at(from, to).definitions()).toEqual(references.slice(0, 1))
  })

  test('each file is a program by itself', () => {
    expect(at('top', '‸top').findings()).toEqual([])
    expect(at('D=M[i]', '‸D=Q').findings()).toHaveLength(1)
  })
})

test('Nut has names in scopes, and calls other files', () => {
  const TEXT = '(let n)\n(def twice n () (+ n n))\n(def main () ()\n(B.h (twice n)))'
  const at = (from: string, to: string) =>
    folder({ 'a.nut': TEXT.replace(from, to), 'B.vm': 'function B.h 0\ncall Main.twice 1\nreturn' })
  expect(at('(twice n)', '(twice ‸n)').references()).toEqual(['a.nut:1 n', 'a.nut:4 n'])
  expect(at('(twice n)', '(‸twice n)').references()).toEqual([
    ...['a.nut:2 twice', 'a.nut:4 twice', 'B.vm:2 Main.twice'],
  ])
  expect(at('B.h', '‸B.h').definitions()).toEqual(['B.vm:1 B.h'])
  expect(at('(twice n)', '(‸twcie n)').fixed()).toEqual([TEXT])
})

describe('scripts', () => {
  const files = { 'Add.vm': '', 'Add.cmp': '', 'AddVME.tst': 'compare-to add.cmp;' }
  const script = (text: string) => folder({ ...files, 'Add.tst': text })

  test('a name leads to its file, or to the source of what is built', () => {
    expect(script('load ‸Add.asm, oops').definitions()).toEqual(['Add.vm:1 '])
    expect(script('compare-to "‸Add.cmp";').references()).toEqual([
      'AddVME.tst:1 add.cmp',
      'Add.tst:1 Add.cmp',
    ])
  })

  test('a file is missed only where it would be in this folder', () => {
    expect(script('‸load Add.asm, output-file Add.out, compare-to ../X.cmp;').findings()).toEqual(
      [],
    )
    expect(script('compare-to ‸Ad.cmp;').fixed()).toEqual(['compare-to Add.cmp;'])
    expect(script('‸ticktok;').fixed()).toEqual(['ticktock;'])
  })
})
