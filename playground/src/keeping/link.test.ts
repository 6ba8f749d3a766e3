import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { deflateSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Refusal } from '../refusal.ts'
import { formatLink, MAX_LINK_CONTENT, MAX_LINK_LENGTH, parseLink } from './link.ts'

const stored = readFileSync(
  new URL('../../test/fixtures/link-1.txt', import.meta.url),
  'utf8',
).trim()
const linkTo = (json: string) => `1.${deflateSync(json).toString('base64url')}`
const withText = (text: string) => ({ name: 'P', files: { 'Main.vm': text }, options: {} })

test('a stored link of version 1 opens', async () => {
  expect(await parseLink(stored)).toEqual({
    name: 'Thirteen',
    files: { 'Main.vm': '// Grüße: 6 + 7\npush constant 6\npush constant 7\nadd\npop temp 0\n' },
    options: { optimize: 'none', bootstrap: 'auto', os: 'bundled' },
  })
})

test('any names and texts come back as they went in', async () => {
  const text = fc.string({ unit: 'binary' })
  const property = fc.asyncProperty(
    text,
    fc.dictionary(text, text, { minKeys: 1 }),
    async (name, files) => {
      const link = await formatLink({ name, files, options: {} })
      expect(link).toMatch(/^1\.[\w-]+$/)
      const shared = await parseLink(link)
      expect([shared.name, Object.entries(shared.files)]).toEqual([name, Object.entries(files)])
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 50 })
})

test('a newer version is named, and not taken for damage', async () => {
  await expect(parseLink(`2${stored.slice(1)}`)).rejects.toThrow('format 2, which needs a newer')
})

test('a link that is cut short anywhere is refused', async () => {
  for (let length = 0; length < stored.length - 1; length++) {
    await expect(parseLink(stored.slice(0, length))).rejects.toThrow('cut short')
  }
})

test('the limits hold both ways', async () => {
  const noise = withText(randomBytes(MAX_LINK_LENGTH).toString('base64'))
  const blanks = withText(' '.repeat(MAX_LINK_CONTENT))
  await expect(formatLink(noise)).rejects.toThrow('256 KB')
  await expect(parseLink(linkTo(JSON.stringify(noise)))).rejects.toThrow('256 KB')
  await expect(formatLink(blanks)).rejects.toThrow('4 MB')
  await expect(parseLink(linkTo(JSON.stringify(blanks)))).rejects.toThrow('4 MB')
})

test('any content gives a program or a refusal', async () => {
  const field = fc.oneof(fc.jsonValue(), fc.string(), fc.dictionary(fc.string(), fc.string()))
  const options = fc.oneof(field, fc.record({ optimize: field, os: field }, { requiredKeys: [] }))
  const content = fc.oneof(fc.jsonValue(), fc.record({ name: field, files: field, options }))
  const property = fc.asyncProperty(content, async (value) => {
    const result = await parseLink(linkTo(JSON.stringify(value))).catch((error) => error)
    if (result instanceof Refusal) return
    for (const text of [result.name, ...Object.values(result.files)])
      expect(text).toBeTypeOf('string')
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test('a link to an OS test does not choose an OS for it', async () => {
  const link = await formatLink({ ...withText(''), name: 'MathTest' })
  expect((await parseLink(link)).options.os).toBeUndefined()
})
