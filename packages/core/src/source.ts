/** A file's text, with no BOM or final Ctrl-Z, and with `\n` for every kind of line end. */
export interface SourceFile {
  name: string
  text: string
}

/** Lines and columns count from 1. */
export interface Position {
  line: number
  column: number
}

/** DOS's end-of-file mark, which Windows's `copy a+b` still appends. */
const CTRL_Z = '\x1a'

export function sourceFile(name: string, text: string): SourceFile {
  const body = text.trimEnd()
  let end = body.length
  while (body[end - 1] === CTRL_Z) end--
  const content = end < body.length ? text.slice(0, end) : text
  const bare = content.replace(/^\uFEFF+/, '')
  return { name, text: bare.includes('\r') ? bare.replace(/\r\r?\n|\r/g, '\n') : bare }
}

/** `.vm` for `Main.VM`; empty where there is none. */
export function extensionOf(name: string): string {
  const dot = name.lastIndexOf('.')
  return dot < 0 ? '' : name.slice(dot).toLowerCase()
}

/** `Main` for `games/Main.vm`. */
export function stemOf(name: string): string {
  const start = Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1
  return name.slice(start, name.length - extensionOf(name).length)
}

/** Hidden files and editors' leftovers (`._Not.hdl`) have the extension too. */
export const isChipFile = (name: string): boolean =>
  extensionOf(name) === '.hdl' && /^[^.]/.test(stemOf(name))

/** Code-point order, which unlike `localeCompare` is the same on every machine. */
export function byCodePoint(left: string, right: string): number {
  let index = 0
  while (index < left.length && left[index] === right[index]) index++
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1)
}

/** Users' text as one line that can neither steer a terminal nor end a comment. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    character === '\t' ? ' ' : '\uFFFD',
  )
}
