import { CompileError, disassemble, jumpDestination, Operand, originAt } from '@nandpack/core'
import { describe, expect, test } from 'vitest'
import { assemble } from './assemble.ts'

const words = (text) => [...assemble(text).rom]
const warnings = (text) => assemble(text).warnings.map(({ code, line }) => [code, line])

function errors(text) {
  try {
    assemble(text)
  } catch (error) {
    if (error instanceof CompileError) return error.diagnostics
    throw error
  }
  return []
}

describe('instructions', () => {
  test("are encoded as the book's tables say", () => {
    expect(words('@21\nMD=D+1\n0;JMP\nAMD=D|M\nD;JLE\nM=-1')).toEqual([
      0b0000000000010101, 0b1110011111011000, 0b1110101010000111, 0b1111010101111000,
      0b1110001100000110, 0b1110111010001000,
    ])
  })

  test('every word that has a mnemonic comes back from it', () => {
    const all = Array.from({ length: 0x2000 }, (_, bits) => 0xe000 | bits).filter(disassemble)
    expect(all).toHaveLength(28 * 8 * 8)
    expect(words(all.map(disassemble).join('\n'))).toEqual(all)
  })

  test.each([
    ['D=M+D', 'D=D+M'],
    ['D=A&D', 'D=D&A'],
    ['M=M|D', 'M=D|M'],
    ['D=NOTM', 'D=!M'],
    ['DM=0', 'MD=0'],
    ['ADM=1', 'AMD=1'],
    [' A M\t= M - 1 ', 'AM=M-1'],
    ['D ; J G T', 'D;JGT'],
    ['D;', 'D'],
    ['@ 1 2', '@12'],
    ['@+5', '@5'],
    ['@007', '@7'],
    ['D=M[5]', '@5\nD=M'],
    ['M[x]=D', '@16\nM=D'],
    ['( END )\n@END', '@0'],
  ])('%j means %j', (text, plain) => {
    expect(words(text)).toEqual(words(plain))
    expect(warnings(text)).toEqual([])
  })
})

describe('symbols', () => {
  test('a label may come after its use, and variables count from 16', () => {
    const program = assemble('@i\n@END\n@j\n@i\n@SCREEN\n@R15\n@5\n(END)')
    expect([...program.rom]).toEqual([16, 7, 17, 16, 16384, 15, 5])
    expect({ ...program.symbols }).toEqual({ i: 16, j: 17, END: 7 })
    expect(program.dataSymbols).toEqual(['i', 'j'])
    const { code, data, number } = Operand
    expect([...program.operands]).toEqual([data, code, data, data, data, data, number])
  })

  test('any name is an ordinary one', () => {
    const program = assemble('@__proto__\n@constructor\n@my-game.0\n@é\n@D\n@sp\n(toString)')
    expect([...program.rom]).toEqual([16, 17, 18, 19, 20, 21])
    expect(Object.keys(program.symbols)).toContain('__proto__')
  })

  test('a label may hide a predefined symbol, or start with a digit', () => {
    expect(words('@KBD\n@1st\n(KBD)\nD\n(1st)').slice(0, 2)).toEqual([2, 3])
  })
})

test.each([
  ['CRLF and a BOM', '\uFEFF@1\r\nD=A\r\n'],
  ['bare CR', '@1\rD=A'],
  ['comments', '// é /* \n@1 // one\n/* two\n * lines */ D=/**/A'],
  ['pasted spaces', '\u00a0@1\u200b\nD\u00a0=\u00a0A'],
])('%s read as the clean file does', (_, text) => {
  expect(words(text)).toEqual([1, 0xec10])
})

test('each word knows its line', () => {
  const program = assemble('// x\n@1\n\n(L)\nD=M[3]', { name: 'Small' })
  expect([0, 1, 2].map((address) => originAt(program, address).line)).toEqual([2, 5, 5])
  expect([program.name, originAt(program, 0).file]).toEqual(['Small', 'Small.asm'])
})

// The words are those of the course's Java assembler.
test.each([
  ['(L)\n@L\n(L)\n@L', [1, 1], ['asm-repeated-label']],
  ['@16807\n(16807)\n@1', [16807, 1], ['asm-number-as-symbol']],
  ['@282475249\n(282475249)\n@1', [1, 1], []],
  ['@1st\n@1.5\n@1st', [16, 17, 16], ['asm-number-as-symbol', 'asm-number-as-symbol']],
])("%j assembles as in the course's tools", (text, words, codes) => {
  for (const strict of [false, true]) {
    const { rom, warnings } = assemble(text, { strict })
    expect([[...rom], warnings.map(({ code }) => code)]).toEqual([words, codes])
  }
})

test.each([
  ['@32768', 'asm-out-of-range', '`@32767`, then `A=!A`'],
  ['@-1', 'asm-out-of-range', '`@0`, then `A=!A`'],
  ['@0x10', 'asm-bad-symbol', '`@(0x10)`'],
  ['@a#b', 'asm-bad-symbol', ''],
  ['@', 'asm-bad-symbol', ''],
  ['()', 'asm-bad-symbol', ''],
  ['(L', 'asm-syntax', ''],
  ['(L) D=M', 'asm-syntax', ''],
  ['X = 3', 'asm-duplicate', ''],
  ['D=1+D', 'asm-bad-instruction', '`D+1`'],
  ['D=12', 'asm-bad-instruction', '`@12`'],
  ['AM = 12', 'asm-bad-instruction', '`@12`'],
  ['D=A+M', 'asm-bad-instruction', 'must be `D`'],
  ['D;JUMP', 'asm-bad-instruction', 'JMP'],
  ['JMP', 'asm-bad-instruction', '`0;JMP`'],
  ['0;jmp', 'asm-bad-instruction', '`0;JMP`'],
  ['d=m', 'asm-bad-instruction', '`D=M`'],
  ['m=1', 'asm-bad-instruction', '`M=1`'],
  ['m=!d', 'asm-bad-instruction', '`M=!D`'],
  ['MM=0', 'asm-bad-instruction', 'AMD'],
  ['m=m+1', 'asm-bad-instruction', '`M=M+1`'],
  ['Q=!D', 'asm-bad-instruction', 'AMD'],
  ['null=0', 'asm-bad-instruction', 'AMD'],
  ['D=', 'asm-bad-instruction', ''],
  ['/* open', 'unclosed-comment', ''],
])('%s is an error', (line, code, remedy) => {
  const found = errors(`(X)\n  ${line}\n@X`)
  expect(found).toMatchObject([{ code, file: 'program.asm', line: 2, column: 3 }])
  expect(found[0].remedy ?? '').toContain(remedy)
})

test.each([
  ['(LOOP)\n@LOOOP\n0;JMP', 'asm-jump-to-variable'],
  ['@5\nA=M;JMP', 'asm-jump-writes-a'],
  ['@5\nMA=D', 'asm-destination-order'],
  ['@5\nm = 1', 'asm-unused-definition'],
  ['@5\n(R5)', 'asm-hides-predefined'],
  ['@5\n@SCREEN+32', 'asm-variable-like-expression'],
])('%j keeps its meaning, with a warning', (text, code) => {
  expect(warnings(text)).toEqual([[code, 2]])
})

test("both passes' errors come together, and a flood is cut short", () => {
  expect(errors('@1x\nD=Q\n@(nothing)').map(({ line }) => line)).toEqual([1, 2, 3])
  const flood = errors('?\n'.repeat(10_000))
  expect(flood).toHaveLength(51)
  expect(flood[50].message).toContain('9950 more')
})

describe('size', () => {
  const variables = (count) => Array.from({ length: count }, (_, index) => `@v${index}`).join('\n')

  test('32,768 words fit', () => {
    expect(assemble('D\n'.repeat(32768))).toMatchObject({ fits: true })
    expect(errors(`@END\n${'D\n'.repeat(32767)}(END)`)[0].code).toBe('asm-out-of-range')
  })

  test('a larger program jumps through a table, in which numbers lead to themselves', () => {
    const program = assemble(`@FAR\n@32767\n@NEAR\n(NEAR)\n${'D\n'.repeat(70_000)}(FAR)\n@FAR`)
    const targets = [0, 1, 2, 70_003].map((at) => jumpDestination(program, program.rom[at]))
    expect(program.fits).toBe(false)
    expect(targets).toEqual([70_003, 32767, 3, 70_003])
  })

  test('variables that reach the screen get a warning, and past 15 bits an error', () => {
    expect(warnings(variables(16_400))).toEqual([['asm-variable-on-screen', 16_369]])
    expect(errors(variables(32_753)).at(-1)).toMatchObject({ code: 'asm-out-of-range' })
  })

  test('past the limit on lines it is refused', () => {
    expect(errors('D\n'.repeat(500_001))).toMatchObject([{ code: 'asm-too-large' }])
  })
})

describe('slips', () => {
  test('a variable that differs from a predefined symbol only in case is warned of', () => {
    const found = assemble('@Screen\n@kbd\n@r1\n@r1\n@r16\n@SCREEN\n(this)\n@this').warnings
    expect(found.map(({ code }) => code)).toEqual(Array(3).fill('asm-nearly-predefined'))
    expect(found.map(({ message }) => /predefined `(\w+)`/.exec(message)[1])).toEqual([
      'SCREEN',
      'KBD',
      'R1',
    ])
  })

  test.each([
    '@sum M=0',
    'D=M M=D',
    '@END 0;JMP',
    '@1 @2',
    'D=M; @x',
    '0;JMP (END)',
    '@i M = M+1 D=M',
  ])('%s is two instructions', (text) => {
    expect(errors(text)).toMatchObject([{ message: 'Write one instruction to a line' }])
  })
})
