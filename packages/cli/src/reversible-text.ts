import { isUtf8 } from 'node:buffer'

export interface ReversibleText {
  /** With any byte order mark. */
  text: string
  encode(text: string): Buffer
}

/** A byte of an unknown encoding stands as a private-use character, which to Jack is a letter. */
const PRIVATE_USE = 0xe000

const shifted = (text: string, range: RegExp, by: number): string =>
  text.replace(range, (character) => String.fromCharCode(character.charCodeAt(0) + by))

/** For a file that is to be written back: `decodeText` loses the bytes that are not UTF-8. */
export function decodeReversibly(bytes: Buffer): ReversibleText {
  const mark = bytes.length % 2 === 0 ? bytes.toString('hex', 0, 2) : ''
  if (mark === 'fffe' || mark === 'feff') {
    const ordered = (own: Buffer): Buffer => (mark === 'feff' ? own.swap16() : own)
    const text = ordered(Buffer.from(bytes)).toString('utf16le')
    return { text, encode: (changed) => ordered(Buffer.from(changed, 'utf16le')) }
  }
  if (isUtf8(bytes)) return { text: bytes.toString(), encode: (changed) => Buffer.from(changed) }
  const [bom, bomBytes] = ['\uFEFF', '\xEF\xBB\xBF']
  return {
    text: shifted(
      bytes.toString('latin1').replace(/^\xEF\xBB\xBF/, bom),
      /[\x80-\xFF]/g,
      PRIVATE_USE,
    ),
    encode: (changed) =>
      Buffer.from(
        shifted(changed, /[\uE080-\uE0FF]/g, -PRIVATE_USE).replace(bom, bomBytes),
        'latin1',
      ),
  }
}
