import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js'
import { utf16fromStringLoose, utf16toStringLoose } from '@exodus/bytes/utf16.js'
import { decodeText } from '@nandpack/builder/portable'
import { sourceFile } from '@nandpack/core'
import { diffArrays } from 'diff'

/** Beyond this many changed lines, two texts count as unrelated. */
const MAX_EDITS = 2000
const WORD = /[\w\u0080-\uffff]+/g

/** A file's bytes as a string in which line ends can be found, and from which they can be had back. */
interface Encoding {
  byteOrderMark: RegExp
  unitsOf(bytes: Uint8Array): string
  bytesOf(units: string): Uint8Array
  decode(units: string): string
  encode(text: string): string
}

const UTF_8: Encoding = {
  byteOrderMark: /^(\xEF\xBB\xBF)*/,
  unitsOf: latin1toString,
  bytesOf: latin1fromString,
  decode: (units) => new TextDecoder().decode(latin1fromString(units)),
  encode: (text) => latin1toString(new TextEncoder().encode(text)),
}

const utf16 = (format: 'uint8-le' | 'uint8-be'): Encoding => ({
  byteOrderMark: /^\uFEFF*/,
  unitsOf: (bytes) => utf16toStringLoose(bytes.subarray(0, bytes.length & ~1), format),
  bytesOf: (units) => utf16fromStringLoose(units, format) as Uint8Array,
  decode: (units) => units,
  encode: (text) => text,
})

function encodingOf([first, second]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return utf16('uint8-le')
  return first === 0xfe && second === 0xff ? utf16('uint8-be') : UTF_8
}

/**
 * The bytes of a file whose text in the editor is now `text`. Lines that were not touched keep their
 * bytes and their ends, and so does each word that the editor could not decode.
 */
export function editedBytes(original: Uint8Array, text: string): Uint8Array {
  if (sourceFile('', decodeText(original)).text === text) return original
  const { byteOrderMark, unitsOf, bytesOf, decode, encode } = encodingOf(original)
  const units = unitsOf(original)
  const mark = byteOrderMark.exec(units)?.[0] ?? ''
  // Lines at the even places, and their ends at the odd ones.
  const parts = units.slice(mark.length).split(/(\r\r?\n|\r|\n)/)
  const lines = parts.filter((_, index) => index % 2 === 0)
  const usualEnd = parts[1] ?? '\n'
  const words = units.slice(mark.length).match(WORD) ?? []
  const unusual = new Map(
    words.filter((word) => /\W/.test(word)).map((word) => [decode(word), word]),
  )
  const encodeLine = (line: string): string =>
    line.replace(WORD, (word) => unusual.get(word) ?? encode(word))

  const edited = text.split('\n')
  const changes = diffArrays(lines.map(decode), edited, { maxEditLength: MAX_EDITS }) ?? [
    { added: true, removed: false, value: edited },
  ]
  const written: string[] = []
  let at = 0
  for (const { added, removed, value } of changes) {
    for (const line of value) {
      if (added) written.push(encodeLine(line), usualEnd)
      else if (!removed) written.push(lines[at], parts[2 * at + 1] ?? usualEnd)
      if (!added) at++
    }
  }
  // Before an empty line, a lone CR could join the next line's LF into one line end.
  const mayJoin = units.includes('\n')
  const pieces = written.slice(0, -1)
  const isAtRisk = (end: string, index: number): boolean =>
    mayJoin && end === '\r' && pieces[index + 1] === '' && index + 2 < pieces.length
  return bytesOf(
    mark + pieces.map((piece, index) => (isAtRisk(piece, index) ? '\r\n' : piece)).join(''),
  )
}
