import { basename, dirname } from 'node:path'
import { compile } from '@nandpack/compiler'
import { OPTION_VALUES } from '@nandpack/core'
import { createHarness, formatScriptResult, runScript } from '@nandpack/scripts'
import { describe, expect, test } from 'vitest'
import { COURSE_DIR, courseFiles } from '../support/course.ts'

const VM_PROGRAMS = [
  '07/StackArithmetic/SimpleAdd',
  '07/StackArithmetic/StackTest',
  '07/MemoryAccess/BasicTest',
  '07/MemoryAccess/PointerTest',
  '07/MemoryAccess/StaticTest',
  '08/ProgramFlow/BasicLoop',
  '08/ProgramFlow/FibonacciSeries',
  '08/FunctionCalls/SimpleFunction',
  '08/FunctionCalls/NestedCall',
  '08/FunctionCalls/FibonacciElement',
  '08/FunctionCalls/StaticsTest',
]

function expectToPass(path, script, options) {
  const files = courseFiles(path)
  const result = runScript(compile(files, options), script)
  expect(result.passed, formatScriptResult(result)).toBe(true)
  const expected = files[`${basename(path)}.cmp`].replaceAll('\r', '')
  expect(result.output.trimEnd()).toBe(expected.trimEnd())
}

describe.skipIf(!COURSE_DIR)("the course's scripts", () => {
  describe.each(VM_PROGRAMS)('%s', (path) => {
    test.each(OPTION_VALUES.optimize)('on the CPU in %s', (optimize) => {
      expectToPass(path, `${basename(path)}.tst`, { optimize })
    })

    test('on the VM', () => expectToPass(path, `${basename(path)}VME.tst`))
  })

  test.each(OPTION_VALUES.optimize)('NestedCall with no bootstrap in %s', (optimize) => {
    expectToPass('08/FunctionCalls/NestedCall', 'NestedCall.tst', { optimize, bootstrap: 'none' })
  })

  test.each([
    '12/ArrayTest/ArrayTest.tst',
    '12/MathTest/MathTest.tst',
    '12/MemoryTest/MemoryTest.tst',
  ])('%s with the bundled OS', (path) => expectToPass(dirname(path), basename(path)))

  test('Mult.tst loads Mult.hack, which a mult.asm stands for', () => {
    const source = `@R2 M=0 (LOOP) @R1 MD=M-1 @END D;JLT @R0 D=M @R2 M=D+M @LOOP 0;JMP (END) @END 0;JMP`
    const files = { ...courseFiles('04/mult'), 'mult.asm': source.replaceAll(' ', '\n') }
    expect(createHarness(compile(files)).test()).toMatchObject([{ passed: true }])
  })

  test('FillAutomatic.tst presses a key, and Fill.tst is only to be watched', () => {
    const source = `(AGAIN) @8192 D=A @at M=D (NEXT) @at MD=M-1 @AGAIN D;JLT @SCREEN D=D+A @cell M=D
      @KBD D=M @PAINT D;JEQ D=-1 (PAINT) @cell A=M M=D @NEXT 0;JMP`
    const files = { ...courseFiles('04/fill'), 'Fill.asm': source.replaceAll(' ', '\n') }
    expect(createHarness(compile(files)).test()).toMatchObject([
      { script: 'Fill.tst', status: 'skipped' },
      { script: 'FillAutomatic.tst', status: 'passed' },
    ])
  })
})
