import { expect, test, vi } from 'vitest'
import { mathJack, mathTest, mathVm } from '../../../test/support/os-test.ts'
import { compile } from './compile.ts'
import { withClassFromAbove } from './under-test.ts'

// The course's Math.vm cannot be kept here, so a stand-in is given its checksum.
vi.mock('@nandpack/core', async (original) => {
  const core = await original()
  const checksum = (text) => (text.includes('constant777') ? 'o05hsu33i' : core.checksum(text))
  return { ...core, checksum }
})

const main = { 'Main.jack': mathTest()['MathTest/Main.jack'] }
const withCopy = { ...main, 'Math.vm': mathVm(777) }

test("the course's own class, copied into the folder, is not the user's", () => {
  expect(compile(withCopy, { name: 'MathTest' }).warnings).toMatchObject([
    { code: 'no-class-under-test', message: expect.stringContaining("the course's own") },
  ])
  const files = withClassFromAbove(['MathTest', '12'], withCopy, () => ({
    'Math.jack': mathJack(3),
  }))
  const { warnings, sourceMap } = compile(files, { name: 'MathTest' })
  expect(warnings).toEqual([])
  expect(sourceMap.files.filter((file) => file.includes('Math'))).toEqual(['../Math.jack'])
  expect(compile(files, { name: 'MathTest', os: 'bundled' }).sourceMap.files).toContain('Math.vm')
})

test('MemoryDiag, inside MemoryTest, finds its class two folders up', () => {
  const read = (place) => (place === '../../' ? { 'Memory.jack': '' } : {})
  const namesIn = (parent) => Object.keys(withClassFromAbove(['MemoryDiag', parent], main, read))
  expect(namesIn('MemoryTest')).toContain('../../Memory.jack')
  expect(namesIn('12')).toEqual(['Main.jack'])
})
