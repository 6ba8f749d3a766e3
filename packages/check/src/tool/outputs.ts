/** What each kind of tool reads and writes, and which of the files that it wrote is which. */
import { extensionOf, sourceFile, stemOf } from '@nandpack/core'
import type { Files, ToolInput, ToolKind } from './tool.ts'

interface Format {
  reads: string
  writes: string
  /** Tells its output from a progress report, where it prints instead of writing a file. */
  looksLike: RegExp
}

export const FORMATS: Record<ToolKind, Format> = {
  translator: { reads: '.vm', writes: '.asm', looksLike: /^[ \t]*@\S/m },
  assembler: { reads: '.asm', writes: '.hack', looksLike: /^[01]{8,}\s*$/m },
  analyzer: { reads: '.jack', writes: '.xml', looksLike: /<(class|tokens)>/ },
  compiler: { reads: '.jack', writes: '.vm', looksLike: /^[ \t]*function \S+ \d/m },
}

export function sourcesFor(kind: ToolKind, files: Files): Files {
  const isSource = ([name]: [string, string]): boolean => extensionOf(name) === FORMATS[kind].reads
  return Object.fromEntries(Object.entries(files).filter(isSource))
}

export interface Outputs {
  /** Under the book's names. */
  found: Files
  /** The first that it should have written and did not, for "wrote no …". */
  missing?: string
}

type Output = [name: string, text: string]

/** What one launch was given, and what came of it. */
export interface Launched {
  input: ToolInput
  takes: 'folder' | 'file'
  written: Files
  stdout: string
}

export function matchOutputs(kind: ToolKind, { input, takes, written, stdout }: Launched): Outputs {
  const { writes, looksLike } = FORMATS[kind]
  const stems = kind === 'translator' ? [input.name] : Object.keys(input.files).map(stemOf)
  // A tool that has read a folder as an empty file names its output after the folder.
  const takesAnyName = stems.length === 1 && (takes === 'file' || FORMATS[kind].reads !== '.jack')
  let outputs = Object.entries(written)
  if (outputs.every(([, text]) => text.trim() === '')) {
    const isPrinted = stems.length === 1 && looksLike.test(stdout)
    // A class with no subroutine compiles to nothing.
    const mayBeEmpty =
      kind === 'compiler' &&
      outputs.length > 0 &&
      !Object.values(input.files).join().includes('return')
    if (isPrinted) outputs = [[stems[0] + writes, stdout]]
    else if (!mayBeEmpty) {
      const [[empty] = []] = outputs
      return { found: {}, missing: empty ? `text in ${empty}` : stems[0] + writes }
    }
  }

  const found: Files = {}
  const groups: [suffix: string, Output[]][] = [['', outputs.filter((one) => !isTokens(one))]]
  if (kind === 'analyzer') groups.push(['T', outputs.filter(isTokens)])
  for (const stem of stems) {
    let isFound = false
    for (const [suffix, group] of groups) {
      const name = stem + suffix + writes
      const output =
        group.find(([file]) => file.toLowerCase() === name.toLowerCase()) ??
        group.find(([, text]) => classIn(text) === stem) ??
        (takesAnyName && group.length === 1 ? group[0] : undefined)
      if (output) found[name] = sourceFile(name, output[1]).text
      isFound ||= output !== undefined
    }
    if (!isFound) return { found, missing: stem + writes }
  }
  return { found }
}

const isTokens = ([name, text]: Output): boolean =>
  extensionOf(name) === '.xml' &&
  !text.includes('<class>') &&
  (text.includes('<tokens>') || name.endsWith('T.xml'))

/** The class that VM code or XML is for. */
const classIn = (text: string): string | undefined =>
  /(?:^[ \t]*function|<identifier>)\s*(\w+)/m.exec(text)?.[1]
