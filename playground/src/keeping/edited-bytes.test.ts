import { decodeText } from '@nandpack/builder/portable'
import { sourceFile } from '@nandpack/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { editedBytes } from './edited-bytes.ts'

const shown = (bytes: Uint8Array) => sourceFile('', decodeText(bytes)).text
const ENCODERS = {
  latin1: (text: string) => Buffer.from(text, 'latin1'),
  'UTF-8 with a mark': (text: string) => Buffer.from(`\uFEFF${text}`),
  'UTF-16LE': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16BE': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
}

test.each(Object.entries(ENCODERS))('in %s, only what was edited changes', (_, encode) => {
  const original = encode('// Grüße\r\nadd // für\r\nsub\nneg\r')
  const edited = shown(original).replace('add', 'not\nor')
  expect(Buffer.from(editedBytes(original, edited))).toEqual(
    encode('// Grüße\r\nnot\r\nor // für\r\nsub\nneg\r'),
  )
})

test('the bytes always read back as the text in the editor', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', 'ü', '\n', '\r', '\r\n') })
  const encoder = fc.constantFrom(...Object.values(ENCODERS))
  const property = fc.property(encoder, text, text, fc.nat(9), (encode, before, typed, at) => {
    const original = encode(before)
    const edited =
      shown(original).slice(0, at) + sourceFile('', typed).text + shown(original).slice(at + 1)
    expect(shown(editedBytes(original, edited))).toBe(edited)
  })
  fc.assert(property, { seed: 1, numRuns: 2000 })
})
