import { mkdirSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../../../test/support/scratch-folder.ts'
import { findPrograms, readSources } from './index.ts'

const TEXT = '// é 🙂\r\npush constant 1\r\n'
const littleEndian = () => Buffer.from(`\uFEFF${TEXT}`, 'utf16le')

test.each([
  ['UTF-16LE', littleEndian()],
  ['UTF-16BE', littleEndian().swap16()],
  ['UTF-8', Buffer.from(`\uFEFF${TEXT}`)],
])('%s with a byte order mark is read as its text, in every kind of file', (_, bytes) => {
  const { path } = scratchFolder({ 'P/A.vm': bytes, 'P/A.cmp': bytes, 'os/Sys.jack': bytes })
  const { files, osFiles } = readSources(path('P'), { os: path('os') })
  expect({ ...files, ...osFiles }).toEqual({ 'A.vm': TEXT, 'A.cmp': TEXT, 'Sys.jack': TEXT })
})

// Other systems' disks refuse such names.
describe.runIf(process.platform === 'linux')('a name that is not UTF-8', () => {
  const inLatin1 = (root: string, name: string) =>
    Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')])

  test('is an error on a source, and nothing on another file', () => {
    const { root } = scratchFolder({ 'Main.vm': TEXT })
    writeFileSync(inLatin1(root, 'résumé.txt'), '')
    expect(Object.keys(readSources(root).files)).toEqual(['Main.vm'])
    writeFileSync(inLatin1(root, 'Café.vm'), TEXT)
    expect(() => readSources(root)).toThrow(/^Caf\uFFFD\.vm: .*\[name-not-utf8\]/)
  })

  test('is an error on a folder of a tree, if a program lies below it', () => {
    const { root, path } = scratchFolder()
    for (const name of ['Zoë/07', 'résumés']) mkdirSync(inLatin1(root, name), { recursive: true })
    writeFileSync(inLatin1(root, 'Zoë/07/Main.vm'), TEXT)
    expect(findPrograms(root)).toEqual([path('Zo\uFFFD')])
    expect(() => readSources(path('Zo\uFFFD'))).toThrow('[name-not-utf8]')
  })
})
