import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')

test('the manual lists exactly the codes that the packages report', () => {
  const catalogues = readdirSync(new URL('../../packages', import.meta.url))
    .map((name) => `packages/${name}/src/problems.ts`)
    .concat('packages/scripts/src/chip/problems.ts')
    .filter((path) => existsSync(new URL(`../../${path}`, import.meta.url)))
  const reported = catalogues.flatMap((path) =>
    [...read(path).matchAll(/(?:error|warning)\)?\(\s*'([a-z-]+)'/g)].map(([, code]) => code),
  )
  const firstCells = read('docs/diagnostics.md').match(/^\| `[^|]*/gm) ?? []
  const listed = firstCells.flatMap((cell) => cell.match(/(?<=`)[a-z-]+(?=`)/g) ?? [])
  expect(listed.toSorted()).toEqual([...new Set(reported)].sort())
})
