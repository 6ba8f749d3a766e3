import { runScripts } from '@nandpack/scripts'
import { describe, expect, test } from 'vitest'
import { courseChip, SOLVED } from '../../packages/hdl/src/fixtures/solved.ts'
import { COURSE_DIR, courseFiles } from '../support/course.ts'

const FOLDERS = [
  ...['01', '02', '03/a', '03/b', '05'],
  ...['1', '2', '3/a', '3/b', '5'].map((name) => `second-edition/${name}`),
]

describe.skipIf(!COURSE_DIR).each(FOLDERS)("the course's chip scripts in %s", (folder) => {
  /** With the chips that the course puts beside them, so that all others are built in. */
  function outcomes(textOf: (name: string) => string) {
    const files = courseFiles(folder)
    const loaded = Object.values(files).flatMap((text) => /^load (\w+)\.hdl/m.exec(text)?.[1] ?? [])
    const chips = Object.fromEntries(loaded.map((name) => [`${name}.hdl`, textOf(name)]))
    const results = runScripts({ files: { ...files, ...chips } })
    expect(results.length).toBeGreaterThan(2)
    return results.map(({ script, status }) => ({ script, status }))
  }

  test('pass on solved chips', () => {
    expect(
      outcomes((name) => SOLVED[`${name}.hdl`]).filter(({ status }) => status !== 'passed'),
    ).toEqual([])
  })

  test('fail on untouched stubs', () => {
    expect(
      outcomes((name) => courseChip(name, '')).filter(({ status }) => status !== 'failed'),
    ).toEqual([])
  })
})
