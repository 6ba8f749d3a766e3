import fs from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { scratchFolder } from '../../../test/support/scratch-folder.ts'
import { writeAtomically } from './write-atomically.ts'

/** The codes with which the next renames fail. Only Windows does that by itself. */
const refusals = await vi.hoisted(async () => {
  const { default: fs } = await import('node:fs')
  const { syncBuiltinESMExports } = await import('node:module')
  const codes: string[] = []
  const { renameSync } = fs
  fs.renameSync = (from, to) => {
    if (codes.length > 0) throw Object.assign(new Error('refused'), { code: codes.shift() })
    renameSync(from, to)
  }
  syncBuiltinESMExports()
  return codes
})

afterEach(() => void refusals.splice(0))

test('a rename is tried again while another program holds the file', () => {
  const { root, path } = scratchFolder({ 'A.hack': 'old' })
  refusals.push('EPERM', 'EBUSY', 'EACCES', 'EPERM')
  writeAtomically(path('A.hack'), 'new')
  expect(refusals).toEqual([])
  expect([fs.readdirSync(root), fs.readFileSync(path('A.hack'), 'utf8')]).toEqual([
    ['A.hack'],
    'new',
  ])
})

test('any other failure leaves the old file, and nothing else', () => {
  const { root, path } = scratchFolder({ 'A.hack': 'old' })
  refusals.push('ENOSPC')
  expect(() => writeAtomically(path('A.hack'), 'new')).toThrow('refused')
  expect([fs.readdirSync(root), fs.readFileSync(path('A.hack'), 'utf8')]).toEqual([
    ['A.hack'],
    'old',
  ])
})
