import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { Random } from '@nandpack/check'
import { describe, expect, test } from 'vitest'
import { jackProgram } from '../random/jack/program.ts'
import { COURSE_DIR } from '../support/course.ts'
import { folderTexts } from '../support/folder-texts.ts'
import { askOfPrefixes, renameAll } from './trials.ts'

/** Set these to try every prefix, and the Jack programs in the folders directly below a folder. */
const { EVERY_PREFIX, GAMES_DIR } = process.env
const FOR_EVER = 3_600_000

test('a rename changes only the name in the VM commands of random programs', () => {
  const counts = [1, 2, 3, 4, 5, 6].map((seed) =>
    renameAll(jackProgram(seed, 'bundled').files, new Random(seed), 8),
  )
  expect(counts.reduce((sum, { renamed }) => sum + renamed, 0)).toBeGreaterThan(30)
  expect(counts.reduce((sum, { refused }) => sum + refused, 0)).toBeGreaterThan(10)
})

describe.skipIf(!GAMES_DIR)('published games', () => {
  const jackOf = (name: string) =>
    folderTexts(join(GAMES_DIR as string, name), (file) => file.endsWith('.jack'))
  const names = GAMES_DIR ? readdirSync(GAMES_DIR) : []
  test.each(names.filter((name) => Object.keys(jackOf(name)).length > 0))(
    'a rename changes only the name in %s',
    (name) => {
      expect(renameAll(jackOf(name), new Random(1), 40).renamed).toBeGreaterThan(20)
    },
    FOR_EVER,
  )
})

describe.skipIf(!COURSE_DIR)("the course's files", () => {
  const paths = COURSE_DIR ? readdirSync(COURSE_DIR, { recursive: true, encoding: 'utf8' }) : []
  const trial = (extension: RegExp, samples: number) => () => {
    const chosen = paths.filter((path) => extension.test(path))
    expect(chosen.length).toBeGreaterThan(0)
    for (const [index, path] of chosen.entries()) {
      const name = path.replace(/.*[\\/]/, '')
      const files = folderTexts(
        join(COURSE_DIR, path, '..'),
        (file) => /\.(jack|vm|cmp)$/.test(file) || file === name,
      )
      const random = new Random(index)
      const { length } = files[name]
      const ends =
        EVERY_PREFIX && name.endsWith('.jack')
          ? Array.from({ length: length + 1 }, (_, end) => end)
          : Array.from({ length: samples }, () => random.between(0, Math.min(length, 20_000)))
      askOfPrefixes(files, name, ends)
    }
  }
  test('no request throws on a prefix of Jack', trial(/\.jack$/, 4), FOR_EVER)
  test('nor on one of the other languages', trial(/\.(vm|asm|tst)$/, 1), FOR_EVER)
})
