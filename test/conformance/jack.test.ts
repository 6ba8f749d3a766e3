import { createHash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { analyze, compile } from '@nandpack/compiler'
import { SCREEN_WIDTH, sourceFile } from '@nandpack/core'
import { createHarness } from '@nandpack/harness'
import { compileJack } from '@nandpack/jack'
import { formatVm } from '@nandpack/vm'
import { describe, expect, test } from 'vitest'
import { COURSE_DIR, courseFile, courseFiles, expectedOutputs } from '../support/course.ts'

const start = (path) => createHarness(compile(courseFiles(path)))

function linesAtHalt(harness) {
  expect(harness.run().reason).toBe('halt')
  return harness.text().trim().split('\n')
}

describe.skipIf(!COURSE_DIR)("the course's Jack programs", () => {
  test("compile to the same commands as with the course's compiler", () => {
    const rows = expectedOutputs('.jack')
    expect(rows).not.toEqual([])
    for (const [path, , hash] of rows) {
      const { commands, diagnostics } = compileJack(sourceFile(basename(path), courseFile(path)))
      expect(diagnostics, path).toEqual([])
      expect(createHash('sha256').update(formatVm(commands)).digest('hex'), path).toBe(hash)
    }
  })

  test('those of projects 9 and 11 get no warning, and pass under strict', () => {
    const folders = ['09', '11'].flatMap((project) =>
      readdirSync(join(COURSE_DIR, project)).map((name) => `${project}/${name}`),
    )
    expect(folders).toEqual(expect.arrayContaining(['09/Square', '11/Pong']))
    for (const folder of folders) {
      expect(analyze(courseFiles(folder), { strict: true }).diagnostics, folder).toEqual([])
    }
  })

  test('Seven', () => {
    expect(linesAtHalt(start('11/Seven'))).toEqual(['7'])
  })

  test.each([0, 12345, -2])('ConvertToBin of %i', (value) => {
    const harness = start('11/ConvertToBin')
    harness.poke(8000, value)
    harness.run()
    expect([...harness.ram].slice(8001, 8017)).toEqual(
      Array.from({ length: 16 }, (_, bit) => (value >> bit) & 1),
    )
  })

  test('Average', () => {
    const harness = start('11/Average')
    harness.type('3\n10\n-20\n70\n')
    expect(linesAtHalt(harness).at(-1)).toBe('The average is 20')
  })

  test('ComplexArrays', () => {
    const lines = linesAtHalt(start('11/ComplexArrays'))
    expect(lines).toEqual(Array(5).fill(expect.stringMatching(/: (\d+);.*: \1$/)))
  })

  test('Square grows, moves and quits', () => {
    const harness = start('11/Square')
    const topRow = () => harness.pixels().subarray(0, SCREEN_WIDTH).join('')
    harness.run({ cycles: 1_000_000 })
    expect(topRow()).toMatch(/^1{31}0+$/)
    harness.type('X')
    expect(topRow()).toMatch(/^1{33}0+$/)
    harness.press('ArrowRight', { cyclesPerKey: 1_000_000 })
    expect(topRow()).toMatch(/^0+1+0+$/)
    harness.type('Q')
    expect(harness.run().reason).toBe('halt')
  })

  test('Pong plays to its end', () => {
    expect(linesAtHalt(start('11/Pong')).filter(Boolean)).toEqual(['Game Over', 'Score: 1'])
  })

  test('KeyboardTest', () => {
    const harness = start('12/KeyboardTest')
    harness.press('PageDown')
    harness.type('3JAK\bCK\n-32123\n')
    expect(linesAtHalt(harness).at(-1)).toBe('Test completed successfully')
  })
})
