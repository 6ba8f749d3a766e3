import { CompileError, originAt } from '@nandpack/core'
import { describe, expect, test } from 'vitest'
import { compile } from './compile.ts'
import { compileLibrary } from './library.ts'

const vm = (text: string) => `${text.replaceAll('; ', '\n')}\n`
const INIT = vm('function Sys.init 0; label END; goto END')
const MAIN = 'class Main { function void main() { do Output.printInt(6 * 7); return; } }'
const names = (program) => program.functions.map(({ name }) => name)
const codes = ({ warnings }) => warnings.map(({ code }) => code)

function errorsOf(files, options = {}) {
  try {
    compile(files, options)
  } catch (thrown) {
    expect(thrown).toBeInstanceOf(CompileError)
    return thrown.diagnostics
  }
  throw new Error('It compiled')
}

describe('a program', () => {
  test('is the same whatever the order of its files, and has no leftovers in it', () => {
    const a = vm('push static 0; pop static 1')
    const b = vm('push static 1; pop static 0')
    const program = compile({ 'b.vm': b, 'B.VM': a, '._B.vm': '?', '.#b.vm': '?', 'b.vm~': '?' })
    expect(program.sourceMap.files).toEqual(['B.VM', 'b.vm'])
    expect(program.rom).toEqual(compile({ 'B.VM': a, 'b.vm': b }).rom)
    expect(program.symbols).toMatchObject({ 'B.0': 16, 'B.1': 17, 'b.1': 18, 'b.0': 19 })
  })

  test('leaves out what the entry point cannot reach, but keeps all where there is none', () => {
    const library = vm(
      'function A.used 0; push constant 1; return; function A.idle 0; push static 0; return',
    )
    const caller = vm('function Sys.init 0; call A.used 0; label END; goto END')
    expect(names(compile({ 'A.vm': library, 'Sys.vm': caller }))).not.toContain('A.idle')
    expect(names(compile({ 'A.vm': library }))).toContain('A.idle')
  })

  test.each([
    ['auto', '$bootstrap'],
    ['call', '$bootstrap'],
    ['jump', '$bootstrap'],
    ['none', 'Sys.init'],
  ])('with bootstrap %s starts at %s', (bootstrap, first) => {
    const files = { 'A.vm': vm('function A.f 0; push constant 0; return'), 'Sys.vm': INIT }
    expect(compile(files, { bootstrap }).functions[0]).toMatchObject({ name: first, address: 0 })
  })

  test('gives every name a symbol of its own', () => {
    const program = compile({
      'Main.vm': vm('push static 0; pop static 1; function Main.0 0; push constant 0; return'),
      '2048.vm': vm('function SCREEN 0; push static 0; return'),
      'my-game.vm': vm('function __proto__ 0; push static 0; return'),
      'my_game.vm': vm('function $return 0; push static 0; return'),
    })
    expect(program.dataSymbols).toEqual(['Main.0', 'Main.1', '_2048.0', 'my_game.0', 'my_game.0$2'])
    expect(Object.keys(program.symbols)).toEqual(
      expect.arrayContaining(['Main.0$2', 'SCREEN$2', '__proto__', '$return', '$return$2']),
    )
  })

  test('maps its words to their lines', () => {
    const program = compile(
      { 'A.vm': '// two\n\npush constant 2\npop temp 0\n' },
      { optimize: 'none' },
    )
    expect(originAt(program, 0)).toMatchObject({ file: 'A.vm', line: 3, command: 0 })
    expect(originAt(program, program.rom.length - 3)).toMatchObject({ line: 4, command: 1 })
    expect(originAt(program, program.rom.length - 1)).toBeUndefined()
  })

  test('that is too large has a jump table', () => {
    const body = 'push static 0\ncall A.f 1\npop static 1\n'.repeat(3000)
    const program = compile({ 'A.vm': `${body}${vm('function A.f 0; push argument 0; return')}` })
    expect(program.fits).toBe(false)
    expect(program.jumpTable).toContain(program.symbols['A.f'])
  })
})

describe('the OS', () => {
  test('starts a program that has a Main.main', () => {
    expect(names(compile({ 'Main.jack': MAIN }))).toEqual(
      expect.arrayContaining(['Sys.init', 'Math.multiply']),
    )
  })

  test('does not take over code that only calls it', () => {
    const program = compile({
      'A.vm': vm('push constant 6; push constant 7; call Math.multiply 2'),
    })
    expect(names(program)).toContain('Math.multiply')
    expect(names(program)).not.toContain('Sys.init')
  })

  test("gives way to a class of the user's, as a whole", () => {
    const program = compile({
      'Main.jack': MAIN,
      'Math.vm': vm('function Math.init 0; push constant 0; return'),
    })
    expect(program.sourceMap.files).not.toContain('os/Math.jack')
    expect(codes(program)).toContain('undefined-function')
  })

  test('does not give way to a Nut program that has the name of a class', () => {
    expect(compile({ 'Math.nut': '(def main () () (sys 1 (* 6 7)))' }).warnings).toEqual([])
  })

  test("is whole in a library, with the program's statics in their places", () => {
    const program = compile({ 'Sys.vm': vm('function Sys.init 0; push static 3; label L; goto L') })
    const library = compileLibrary(program, 'Math.sqrt')
    expect(names(library)).toEqual(expect.arrayContaining(['Math.sqrt', '$halt']))
    expect(library.symbols['Sys.3']).toBe(program.symbols['Sys.3'])
  })
})

describe('X.jack beside X.vm', () => {
  const jack = 'class A { function int f() { while (true) {} return 1; } }'
  const same = vm(
    'function A.f 0; label L0; push constant 0; not; not; if-goto L1; goto L0; label L1; push constant 1; return',
  )
  const stale = same.replace('constant 1', 'constant 2')

  test('is one file where they agree, whatever their labels are called', () => {
    expect(compile({ 'A.jack': jack, 'A.vm': same }).sourceMap.files).toEqual(['A.jack'])
  })

  test('is the Jack where they differ, with a warning unless one is preferred', () => {
    const files = { 'A.jack': jack, 'A.vm': stale }
    expect(compile(files)).toMatchObject({
      sourceMap: { files: ['A.jack'] },
      warnings: [{ code: 'unused-vm', file: 'A.vm' }],
    })
    expect(compile(files, { prefer: 'jack' }).warnings).toEqual([])
    expect(compile(files, { prefer: 'vm' }).sourceMap.files).toEqual(['A.vm'])
    expect(compile(files, { prefer: 'jack' }).sourceMap.files).toEqual(['A.jack'])
  })
})

describe('diagnostics', () => {
  test('come from all files together', () => {
    const errors = errorsOf({
      'A.vm': 'pop constant 1',
      'B.vm': '\ngoto X',
      'C.vm': INIT,
      'D.vm': INIT,
    })
    expect(errors.map(({ file, line, code }) => [file, line, code])).toEqual([
      ['A.vm', 1, 'vm-pop-constant'],
      ['B.vm', 2, 'vm-missing-label'],
      ['D.vm', 1, 'duplicate-function'],
    ])
  })

  test('list too many statics by file', () => {
    const statics = (count) =>
      Array.from({ length: count }, (_, index) => `pop static ${index}`).join('\n')
    expect(compile({ 'A.vm': statics(40), 'B.vm': statics(200) }).dataSymbols).toHaveLength(240)
    const [{ message }] = errorsOf({ 'A.vm': statics(41), 'B.vm': statics(200) })
    expect(message).toContain('200 in `B.vm`, 41 in `A.vm`')
  })

  test('warn of an undefined function with the nearest name, and of running off the end', () => {
    const program = compile({ 'A.vm': vm('function A.draw 0; call A.drew 0') })
    expect(program.warnings).toMatchObject([
      { code: 'missing-return', line: 2 },
      { code: 'undefined-function', line: 2, remedy: 'Did you mean `A.draw`?' },
    ])
    expect(program.traps.map(({ kind }) => kind)).toEqual(['missing-return', 'undefined-function'])
  })

  test('do not take a label after the last return for a way to run off the end', () => {
    const text = vm('function A.f 0; push constant 0; return; goto END; label END')
    expect(compile({ 'A.vm': text }).warnings).toEqual([])
  })

  test('warn of the wrong number of arguments to a Jack function', () => {
    expect(codes(compile({ 'Main.jack': MAIN.replace('6 * 7', '6, 7') }))).toEqual([
      'argument-count',
    ])
  })

  test('warn of code that the entry point passes by', () => {
    expect(codes(compile({ 'A.vm': 'push constant 1', 'Sys.vm': INIT }))).toEqual([
      'unreachable-top-level',
    ])
  })

  test('a folder of Jack classes with no start faults at once, rather than run its first function', () => {
    const { traps } = compile({ 'A.jack': 'class A { function int f() { return 1; } }' })
    expect(traps).toEqual([{ kind: 'undefined-function', name: 'Main.main', address: 0 }])
  })

  test('warn of a misspelt main', () => {
    expect(compile({ 'Main.jack': MAIN.replace('main', 'Main') }).warnings).toMatchObject([
      {
        code: 'undefined-function',
        file: 'Main.jack',
        remedy: expect.stringContaining('Did you mean `Main.Main`?'),
      },
    ])
  })

  test('refuse a program of more than a million words', () => {
    const text = 'push local 7\npop that 7\n'.repeat(60_000)
    expect(errorsOf({ 'A.vm': text }, { optimize: 'none' })).toMatchObject([
      { code: 'too-many-words' },
    ])
  })

  test('refuse too many functions, defined or only called', () => {
    const lines = (count, line) =>
      Array.from({ length: count }, (_, index) => line(index)).join('\n')
    const defined = (file) => lines(16_001, (index) => `function ${file}.f${index} 0\nreturn`)
    expect(errorsOf({ 'A.vm': defined('A'), 'B.vm': defined('B') })).toMatchObject([
      { code: 'too-many-functions', file: 'B.vm' },
    ])
    expect(errorsOf({ 'A.vm': lines(20_000, (index) => `call B.f${index} 0`) })).toMatchObject([
      { code: 'too-many-jump-targets' },
    ])
  })

  test.each([
    [{}, {}, 'no-sources'],
    [{ 'A.asm': '@1', 'B.asm': '@2' }, {}, 'several-programs'],
    [{ 'A.vm': 'a\0d\0d\0' }, {}, 'not-text'],
    [{ 'A.vm': 'add' }, { optimize: 'fast' }, 'bad-option'],
    [{ 'A.vm': 'add' }, { os: './os' }, 'os-folder-unread'],
  ])('%j with %j is refused as %s', (files, options, code) => {
    expect(errorsOf(files, options)).toMatchObject([{ code }])
  })
})
