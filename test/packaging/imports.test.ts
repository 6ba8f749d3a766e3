import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { expect, test } from 'vitest'
import { inRepository } from '../support/repository.ts'

const PACKAGES = inRepository('packages')

/** A package may import only from the layers before its own. */
const LAYERS = [
  ['core'],
  ['vm', 'os', 'assembler'],
  ['jack', 'nut', 'emulator'],
  ['compiler', 'hdl'],
  ['harness', 'builder'],
  ['plugin', 'scripts', 'game'],
  ['language', 'check'],
  ['cli', 'nandpack'],
]
const USE_NODE = ['builder', 'plugin', 'cli']

const layerOf = (name: string) => LAYERS.findIndex((layer) => layer.includes(name))

function sourcesOf(name: string) {
  const folder = join(PACKAGES, name, 'src')
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .map((file) => ({ path: join(folder, file), text: readFileSync(join(folder, file), 'utf8') }))
}

function importedPackages(path: string, text: string) {
  return [...text.matchAll(/\b(?:from |import\(?\s*)'([^']+)'/g)].flatMap(([, specifier]) => {
    if (!specifier.startsWith('.')) return /^@nandpack\/(\w+)/.exec(specifier)?.[1] ?? []
    const [first] = relative(PACKAGES, resolve(dirname(path), specifier)).split(sep)
    return first === '..' ? [] : first
  })
}

test.each(readdirSync(PACKAGES))('%s imports what it declares, and only from below', (name) => {
  const { dependencies = {} } = JSON.parse(
    readFileSync(join(PACKAGES, name, 'package.json'), 'utf8'),
  )
  const declared = Object.keys(dependencies).map((key) => key.replace('@nandpack/', ''))
  expect(layerOf(name)).not.toBe(-1)
  expect(declared.filter((other) => layerOf(other) >= layerOf(name))).toEqual([])
  for (const { path, text } of sourcesOf(name)) {
    const undeclared = importedPackages(path, text).filter(
      (to) => ![name, ...declared].includes(to),
    )
    expect(undeclared, path).toEqual([])
  }
})

test.each(readdirSync(PACKAGES).filter((name) => !USE_NODE.includes(name)))(
  '%s uses no Node API',
  (name) => {
    const usesNode = /'node:|\bprocess\.\w|\bBuffer\.\w|\brequire\('|\bsetImmediate\(|\b__dirname\b/
    const found = sourcesOf(name).filter(({ text }) => usesNode.test(text))
    expect(found.map(({ path }) => path)).toEqual([])
  },
)
