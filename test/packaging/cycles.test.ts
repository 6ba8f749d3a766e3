import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { inRepository } from '../support/repository.ts'

/** Imports of types and dynamic imports count too: a reader has to follow them all the same. */
function importsOf(folder: string, file: string) {
  const text = readFileSync(join(folder, file), 'utf8')
  const specifiers = text.match(/(?<=\b(?:from |import\(?\s*)')\.[^']+\.ts(?=')/g) ?? []
  return specifiers.map((specifier) => join(dirname(file), specifier))
}

function cyclesIn(folder: string) {
  const cycles: string[] = []
  const done = new Set<string>()
  function visit(file: string, trail: string[]) {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' → '))
    else if (!done.has(file)) {
      for (const next of importsOf(folder, file)) visit(next, [...trail, file])
      done.add(file)
    }
  }
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (/(?<!\.test)\.ts$/.test(file)) visit(file, [])
  }
  return cycles
}

test('no file of the CLI imports itself through others', () => {
  expect(cyclesIn(inRepository('packages/cli/src'))).toEqual([])
})
