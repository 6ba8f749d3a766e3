import { CompileError } from '@nandpack/core'
import { expect, test } from 'vitest'
import { compile } from './compile.ts'

function errorsOf(files, options) {
  try {
    compile(files, options)
    return []
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    return error.diagnostics.filter(({ severity }) => severity === 'error')
  }
}

const WORD = '0000000000000001'

test.each([
  ['A.asm', '@1\n.macro M2()\nD=A\n.endm\nM2()', 2, 'macros'],
  ['A.asm', '@1\nsize = 5\n@size', 2, 'definitions'],
  ['A.asm', '@(1+2)', 1, 'expressions'],
  ['A.asm', '.word 5', 1, '.word'],
  ['A.asm', '@1\n/* D=A\nsize = 5 */', 2, 'comments'],
  ['A.asm', 'DM=1', 1, 'DM'],
  ['A.asm', 'MA=1', 1, 'MA'],
  ['A.asm', 'D=D\t+1', 1, 'tab'],
  ['A.asm', '@größe', 1, 'ASCII'],
  ['A.asm', 'D=A\n'.repeat(32_769), 32_769, '32768 words'],
  ['A.hack', `${WORD}\n${WORD} `, 2, 'blanks'],
  ['A.vm', 'push constant 1\nPUSH constant 1', 2, 'PUSH'],
  ['A.vm', 'push constant -1', 1, 'negative'],
  ['A.vm', 'goto L\n  label L', 2, 'indented'],
  ['A.vm', 'function\tA.f 0\npush constant 0\nreturn', 1, 'tab'],
  ['A.vm', 'push\u00a0constant 1', 1, 'blanks'],
  ['A.vm', 'function A.f 0\ncall A.g 0\nreturn', 2, 'A.g'],
  ['A.vm', 'function B.f 0\npush constant 0\nreturn', 1, 'B.f'],
  ['A.nut', '(def main () () 1)', 1, 'Nut'],
])('case %#: only strict refuses it in %s', (name, text, line, cause) => {
  expect(errorsOf({ [name]: text })).toEqual([])
  expect(errorsOf({ [name]: text }, { strict: true })).toMatchObject([
    { file: name, line, message: expect.stringContaining(cause) },
  ])
})

test.each([
  ['A.asm', '\uFEFF\t@ 1 2 // é /*\r\nAMD = M + D\t;\tJGT\r\nD=M[5]\r\n(a.b$c:d)\r\nD=NOTD\x1a'],
  ['A.hack', `${WORD}\r\n${WORD}\r\n`],
  ['A.vm', 'function A.f 0\n\tpush\tconstant +5 /* é */\nlabel é\ncall Math.abs 1\nreturn'],
  ['Main.old.jack', 'class Main { function void main() { return; } }'],
])("strict takes what the course's tools take in %s", (name, text) => {
  expect(errorsOf({ [name]: text }, { strict: true })).toEqual([])
})

test.each([
  ['A.vm', 'push  konstant 1 // why', 'konstant'],
  ['A.vm', '  goto NOWHERE // why', 'goto NOWHERE'],
  ['A.asm', '  D = D * A // why', 'D = D * A'],
  ['A.asm', '@(1 + missing + 2)', 'missing'],
  ['A.asm', '@sum M=0', 'M=0'],
  ['A.nut', '(def main () () (+ no-such 1))', 'no-such'],
  ['A.nut', '(def main () () (if 1))', '(if 1)'],
])('the range in %s of %j is %j', (name, text, marked) => {
  const [{ line, column, endLine, endColumn }] = errorsOf({ [name]: text })
  expect([line, endLine]).toEqual([1, 1])
  expect(text.slice(column - 1, endColumn - 1)).toBe(marked)
})

test.each([
  ['A.asm', '@1\r\nD=A'],
  ['A.hack', WORD],
  ['A.vm', 'push constant 1'],
  ['A.nut', '(def main () () 1)'],
  ['Main.jack', 'class Main { function void main() { return; } }'],
])('a final Ctrl-Z changes nothing in %s', (name, text) => {
  const clean = compile({ [name]: text })
  for (const end of ['\x1a', '\r\n\x1a', '\x1a\x1a\r\n']) {
    expect(compile({ [name]: text + end })).toMatchObject({ rom: clean.rom, warnings: [] })
  }
})
