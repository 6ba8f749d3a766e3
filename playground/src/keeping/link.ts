import { classUnderTest } from '@nandpack/compiler'
import { CompileError, type Options, resolveOptions } from '@nandpack/core'
import type { KeyboardOptions } from '@nandpack/harness'
import { Refusal } from '../refusal.ts'

const LINK_VERSION = 1
/** In characters. Every browser takes an address several times as long. */
export const MAX_LINK_LENGTH = 256 * 1024
/** In bytes, once inflated. */
export const MAX_LINK_CONTENT = 4 * 1024 * 1024
const MAX_LINK_FILES = 1000

export interface Shared extends KeyboardOptions {
  name: string
  files: Record<string, string>
  options: Options
}

const tooLarge = (limit: string): Refusal =>
  new Refusal(
    `The program is too large for a link: the limit is ${limit}. Pass on its files instead.`,
  )
const tooLong = (): Refusal => tooLarge(`${MAX_LINK_LENGTH / 1024} KB, compressed`)
const tooMuch = (): Refusal => tooLarge(`${MAX_LINK_CONTENT / 2 ** 20} MB of text`)
const tooMany = (): Refusal => tooLarge(`${MAX_LINK_FILES} files`)
const damaged = (): Refusal =>
  new Refusal('This link is damaged. It may have been cut short when it was copied.')

/** `1.` and then the program as JSON, deflated, in base64url. Throws `Refusal`. */
export async function formatLink(shared: Shared): Promise<string> {
  const content = new Blob([JSON.stringify(shared)])
  if (content.size > MAX_LINK_CONTENT) throw tooMuch()
  if (Object.keys(shared.files).length > MAX_LINK_FILES) throw tooMany()
  const deflated = new Response(content.stream().pipeThrough(new CompressionStream('deflate')))
  const bytes = new Uint8Array(await deflated.arrayBuffer())
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
  const link = `${LINK_VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`
  if (link.length > MAX_LINK_LENGTH) throw tooLong()
  return link
}

/** Throws `Refusal`. */
export async function parseLink(link: string): Promise<Shared> {
  if (link.length > MAX_LINK_LENGTH) throw tooLong()
  const [, version, data] = /^(\d{1,9})\.(.*)$/s.exec(link) ?? []
  if (Number(version) > LINK_VERSION) {
    throw new Refusal(`This link is in format ${version}, which needs a newer playground.`)
  }
  if (Number(version) !== LINK_VERSION) throw damaged()
  try {
    const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'))
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0))
    return checkShared(JSON.parse(await inflate(new Blob([bytes]))))
  } catch (error) {
    if (error instanceof CompileError)
      throw new Refusal(`In this link, ${error.diagnostics[0].message}.`)
    throw error instanceof Refusal ? error : damaged()
  }
}

/** Stops at the limit, since a short link can inflate a thousandfold. */
async function inflate(deflated: Blob): Promise<string> {
  const reader = deflated.stream().pipeThrough(new DecompressionStream('deflate')).getReader()
  const chunks: BlobPart[] = []
  let size = 0
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length
    if (size > MAX_LINK_CONTENT) throw tooMuch()
    chunks.push(next.value)
  }
  return new Blob(chunks).text()
}

function checkShared({ name, files, options, letters }: Shared): Shared {
  const texts = Object.values(files)
  if (typeof files !== 'object' || Array.isArray(files) || texts.length === 0) throw damaged()
  if (![name, ...texts].every((text) => typeof text === 'string')) throw damaged()
  if (texts.length > MAX_LINK_FILES) throw tooMany()
  const resolved = resolveOptions(options)
  if (resolved.os !== 'bundled' && resolved.os !== 'none') throw damaged()
  // Filling in the default would let a MathTest pass on the bundled Math.
  const os = classUnderTest(name, files) ? options?.os : resolved.os
  const hasLetters = letters === 'upper' || letters === 'typed'
  return { name, files, options: { ...resolved, os }, ...(hasLetters && { letters }) }
}
