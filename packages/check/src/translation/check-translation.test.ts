import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { compile, formatAsm } from '@nandpack/compiler'
import { CompileError } from '@nandpack/core'
import { describe, expect, test } from 'vitest'
import { COURSE_DIR, courseFiles } from '../../../../test/support/course.ts'
import { checkTranslation } from './check-translation.ts'
import { vm } from './fixtures/programs.ts'
import { translate } from './fixtures/textbook-translator.ts'

const HALT = 'label END, goto END'

/** Two classes with statics, locals, recursion, and a label that three functions have. */
const CLASSES = {
  'Counter.vm': vm(`function Counter.reset 0, push constant 700, pop static 0,
    push constant 3100, pop pointer 0, push constant 4100, pop pointer 1, push constant 900, return,
    function Counter.sum 3, push argument 0, if-goto MORE, push local 2, return, label MORE,
    push argument 0, push constant 1, sub, push argument 1, call Counter.sum 2,
    push argument 1, add, return,
    function Counter.read 0, push static 0, push constant 5, lt, if-goto MORE, push static 0, return,
    label MORE, push constant 0, return`),
  'Sys.vm': vm(`function Sys.init 0, push constant 11, pop static 0,
    call Counter.reset 0, pop temp 0, push constant 2, push constant 6, call Counter.sum 2,
    push constant 1, eq, if-goto MORE, goto NEXT, label MORE, push constant 1, pop temp 2, label NEXT,
    call Counter.read 0, push static 0, add, pop that 1, ${HALT}`),
}

const COMMANDS = {
  'Sums.vm': vm(`push constant 9, push constant 4, sub, pop local 1, push constant 3, pop static 2,
    push static 2, push local 1, lt, push constant 2, push constant 2, eq`),
  'Sums.tst': 'load Sums.asm, set RAM[0] 256, set RAM[1] 300, repeat 500 { ticktock; }',
}

const FUNCTION = { 'One.vm': vm('function One.f 2, push local 1, push argument 1, sub, return') }

const NESTED = {
  'Sys.vm': vm(`function Sys.init 0, call Sys.f 0, pop temp 0, ${HALT},
    function Sys.f 1, push constant 600, return`),
}

const check = (files, ...quirks) => checkTranslation(files, translate(files, ...quirks))

describe('a planted mistake is named', () => {
  test.each([
    ['call pushes four words', 'stack-skew', 'Sys.init', /skew.*1 word too few/],
    [
      'return leaves SP at ARG',
      'stack-skew',
      'Counter.reset',
      /leaves 261 in SP, which should be 262/,
    ],
    [
      'return leaves SP too high',
      'stack-skew',
      'Counter.reset',
      /leaves 263 in SP, which should be 262/,
    ],
    ['ARG ignores nArgs', 'arg-wrong', 'Counter.sum', /ARG is set wrongly.*nArgs is 2/],
    ['ARG ignores the frame', 'arg-wrong', 'Sys.init', /ARG is 261 but should be 256/],
    ['LCL is not set', 'lcl-wrong', 'Sys.init', /LCL is set wrongly/],
    ['call swaps THIS and THAT', 'this-that-swapped', 'Counter.reset', /swapped in the frame/],
    ['return swaps THIS and THAT', 'this-that-swapped', 'Counter.reset', /swapped.*`return`/],
    ['return forgets THAT', 'pointer-wrong', 'Counter.reset', /THAT is restored wrongly/],
    ['call saves addresses', 'frame-wrong', 'Counter.reset', /saved LCL .* is 1 /],
    ['locals are skipped', 'locals-not-zeroed', 'Counter.sum', /not zeroed.*`local 0`/],
    ['last local is skipped', 'locals-not-zeroed', 'Counter.sum', /not zeroed.*`local 2`/],
    ['locals are not allocated', 'locals-not-zeroed', 'Counter.sum', /push 3 zeros/],
    ['locals are above SP', 'locals-not-zeroed', 'Counter.sum', /SP is not moved/],
    ['result is stored first', 'return-address-overwritten', 'Counter.reset', /result, 900/],
    ['return address is read from ARG', 'return-address-wrong', 'Counter.sum', /fetched/],
    ['return address is dereferenced', 'return-address-wrong', 'Counter.reset', /pushed/],
    ['return uses temp', 'temp-overwritten', 'Counter.sum', /^`return`.*in `temp 0`.*R13/],
    ['statics have no file', 'statics-shared', 'Counter.reset', /Sys.vm and Counter.vm/],
    ['statics have the first file', 'statics-shared', 'Counter.reset', /shared between files/],
    ['labels have no function', 'labels-shared', 'Counter.sum', /`MORE`.*`Counter.read`/],
    ['labels have only the file', 'labels-shared', 'Counter.sum', /`Counter\$MORE`/],
    ['goto has no function', 'label-missing', 'Sys.init', /no `\(NEXT\)`/],
    ['return labels have no number', 'label-repeated', 'Counter.sum', /Return labels/],
    ['if-goto does not pop', 'stack-skew', 'Counter.sum', /^`if-goto MORE`.*272 in SP/],
    ['sub is reversed', 'value-wrong', 'Counter.sum', /^`sub`.*leaves -1.*`M=D-M`/],
    ['lt is gt', 'value-wrong', 'Counter.read', /^`lt`.*`D;JGT`.* decides/],
    ['bootstrap jumps', 'bootstrap', 'Sys.init', /no frame/],
    ['bootstrap leaves SP', 'bootstrap', 'Sys.init', /does not set SP/],
    ['no bootstrap', 'bootstrap', 'Sys.init', /enters `Counter.reset`/],
  ])('%s', (quirk, mistake, name, words) => {
    const result = check(CLASSES, quirk)
    expect(result).toMatchObject({ passed: false, mistake, function: name })
    expect(result.message).toMatch(words)
    for (const style of ['shared routines', 'opaque names']) {
      expect(check(CLASSES, quirk, style).passed).toBe(false)
    }
  })

  test('with the address and line of the instruction to blame', () => {
    const asm = `// mine\r\n\r\n${translate(CLASSES, 'ARG ignores nArgs')}`
    const { address, line } = checkTranslation(CLASSES, asm)
    const lines = asm.split('\n')
    expect(lines.slice(line - 2, line + 1)).toEqual(['@R13', 'D=D-M', '@ARG'])
    expect(lines.slice(2, line - 1).filter((text) => text[0] !== '(').length).toBe(address)
  })

  test.each([
    ['sub is reversed', /^`sub` \(Sums.vm:3\).*x = 9 and y = 4, it leaves -5.*should be 5/],
    ['lt is gt', /^`lt` \(Sums.vm:9\).*leaves 0.*should be -1/],
    ['comparison labels have no number', /`TRUE` is defined on lines/],
  ])('with no functions: %s', (quirk, words) => {
    expect(check(COMMANDS, quirk)).toMatchObject({ passed: false, function: null })
    expect(check(COMMANDS, quirk).message).toMatch(words)
  })

  test.each([
    ['locals are skipped', 'locals-not-zeroed'],
    ['result is stored first', 'return-address-overwritten'],
    ['return swaps THIS and THAT', 'this-that-swapped'],
  ])('with no bootstrap: %s', (quirk, mistake) => {
    const result = check(NESTED, quirk, 'no bootstrap')
    expect(result).toMatchObject({ mistake, function: 'Sys.f' })
  })

  test("a static that is read from another file's cell", () => {
    const files = {
      'A.vm': vm('function A.get 0, push static 0, return'),
      'Sys.vm': vm(`function Sys.init 0, push constant 8, pop static 0, call A.get 0, ${HALT}`),
    }
    expect(check(files, 'statics have no file').mistake).toBe('statics-shared')
  })

  test('a comparison by subtraction', () => {
    const files = { 'A.vm': vm('push constant 20000, push constant 20000, neg, gt') }
    expect(check(files).message).toMatch(/^`gt` \(A.vm:4\).*x = 20000 and y = -20000.*overflows/)
  })

  test('a wrong branch', () => {
    const files = {
      'Sys.vm': vm(`function Sys.init 0, push constant 1, push constant 2, lt, if-goto END,
        call Sys.f 0, ${HALT}, function Sys.f 0, label A, goto A`),
    }
    expect(check(files, 'lt is gt').message).toMatch(/^`lt` \(Sys.vm:4\) is translated wrongly/)
  })

  test('a missing bootstrap, where the script relies on one', () => {
    const files = { ...NESTED, 'N.tst': 'load N.asm, set RAM[0] 256, repeat 99 { ticktock; }' }
    expect(check(files, 'no bootstrap').message).toMatch(/no bootstrap/)
  })
})

const STYLES = [
  [],
  ['shared routines'],
  ['callee sets LCL'],
  ['lazy SP', 'signs are compared'],
  ['upper case'],
  ['opaque names'],
  ['opaque names', 'shared routines', 'files in reverse'],
]

function expectCleared(files) {
  for (const style of STYLES)
    expect(check(files, ...style), `${style}`).toMatchObject({ passed: true })
  for (const optimize of ['none', 'standard']) {
    const asm = formatAsm(compile(files, { optimize }))
    expect(checkTranslation(files, asm), optimize).toMatchObject({ passed: true })
  }
}

describe('right translations are cleared', () => {
  test.each(Object.entries({ CLASSES, COMMANDS, FUNCTION, NESTED }))('%s', (_, files) => {
    expectCleared(files)
  })

  test('at every entry and return, and at the end', () => {
    expect(check(CLASSES).compared).toBe(12)
    expect(check(NESTED, 'no bootstrap')).toMatchObject({ passed: true, compared: 4 })
  })

  test('where a call or a return is finished after its jump', () => {
    expect(check(CLASSES, 'caller restores THAT').passed).toBe(true)
    const result = check(CLASSES, 'caller restores THAT', 'ARG ignores nArgs')
    expect(result.message).toMatch(/ARG is set wrongly/)
    expect(check(CLASSES, 'callee sets LCL', 'sub is reversed').mistake).toBe('value-wrong')
  })

  test('with a word about a repeated label that did no harm', () => {
    const result = check(CLASSES, 'comparison labels have no number')
    expect(result).toMatchObject({ passed: true, message: expect.stringMatching(/`TRUE` is/) })
  })

  test('whose comments hold labels', () => {
    const asm = `${translate(CLASSES)}/* An earlier try:\n(Sys.init)\n*/\n`
    expect(checkTranslation(CLASSES, asm)).toEqual(check(CLASSES))
  })

  test('whose repeated labels stand beside comments', () => {
    const asm = translate(CLASSES, 'comparison labels have no number')
    const commented = asm.replaceAll('(TRUE)\n', '/* a */ (TRUE) /* (b)\n*/ ')
    expect(checkTranslation(CLASSES, commented)).toEqual(checkTranslation(CLASSES, asm))
  })

  test('with a word about a `temp` that the program does not use', () => {
    expect(check(FUNCTION, 'return uses temp').message).toMatch(/no harm.*overwrites `temp 0`/)
  })

  test('that set pointers of their own accord', () => {
    const preamble = (value, pointer) => `@${value}\nD=A\n@${pointer}\nM=D\n`
    const both = preamble(256, 'SP') + preamble(3010, 'THAT')
    for (const files of [COMMANDS, FUNCTION]) {
      expect(checkTranslation(files, both + translate(files)).passed).toBe(true)
    }
  })

  test('with our OS linked in', () => {
    const files = {
      'Main.jack': `class Main { function void main() {
        do Output.printInt(6 * 7); do Sys.wait(20); return; } }`,
    }
    expect(checkTranslation(files, formatAsm(compile(files))).message).toMatch(/agrees.*the end/)
  })

  test('a program that goes on is compared up to a limit', () => {
    const files = {
      'Sys.vm': vm(`function Sys.init 0, label A, call Sys.f 0, pop temp 0, goto A,
        function Sys.f 0, push constant 1, return`),
    }
    const result = checkTranslation(files, translate(files), { steps: 1000 })
    expect(result.message).toMatch(/in its first 1,000 steps/)
  })

  test.skipIf(!COURSE_DIR)("the course's programs", () => {
    const folders = ['07', '08'].flatMap((project) =>
      readdirSync(join(COURSE_DIR, project), { recursive: true })
        .filter((path) => path.endsWith('.cmp'))
        .map((path) => join(project, dirname(path))),
    )
    expect(folders).toHaveLength(11)
    for (const folder of folders) expectCleared(courseFiles(folder))
  })
})

describe('bad input', () => {
  test('assembly that cannot be read is a diagnostic', () => {
    const run = () => checkTranslation(CLASSES, '@SP\nD=Q\n', { asmName: 'Mine.asm' })
    expect(run).toThrow(CompileError)
    expect(run).toThrow(/Mine.asm:2/)
  })

  test.each(['', '(A)\n@A\nM=M+1\n0;JMP', 'A=-1\nM=0'])('%j is no translation', (asm) => {
    for (const files of [CLASSES, COMMANDS, FUNCTION]) {
      expect(checkTranslation(files, asm).passed).toBe(false)
    }
  })

  test('a fault in the VM program is not blamed on the translator', () => {
    const files = { 'Sys.vm': vm(`function Sys.init 0, call Math.abs 0, ${HALT}`) }
    expect(check(files)).toMatchObject({ mistake: 'program-fault', address: null })
  })
})
