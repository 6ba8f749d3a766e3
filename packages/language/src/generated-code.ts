/** What a file compiles to in `standard`, where a function's code depends on no other file. */
import {
  assemblyRows,
  compile,
  compileLibrary,
  isSourceFile,
  type Reading,
} from '@nandpack/compiler'
import {
  CompileError,
  counted,
  extensionOf,
  isError,
  lineText,
  type Position,
} from '@nandpack/core'
import { formatCommand } from '@nandpack/vm'
import type { Document } from './document.ts'
import { plain } from './ranges.ts'
import type { FunctionSize, Hover, LineCode, Refused } from './types.ts'

const readingOf = (document: Document): Reading | undefined =>
  isSourceFile(document.name) ? document.reading : undefined

export function functionSizes(
  document: Document,
  fromLine: number,
  toLine: number,
): FunctionSize[] {
  const { definitions = [] } = readingOf(document)?.compiled.object ?? {}
  return definitions.flatMap((definition) => {
    const { name, line } = definition
    if (line < fromLine || line > toLine) return []
    // Nut's compiler adds routines of its own, whose names start with `$`.
    if (name === undefined || (extensionOf(document.name) === '.nut' && name.includes('.$'))) {
      return []
    }
    const column = lineText(document.source, line).trimEnd().length + 1
    return { name, words: definition.fragment.words.length, line, column }
  })
}

const assemblies = new WeakMap<Document, ReturnType<typeof assemblyRows>>()

/** The file is linked by itself and whole, so neither others' errors nor being unused hides code. */
function rowsOf(document: Document): ReturnType<typeof assemblyRows> {
  let rows = assemblies.get(document)
  if (!rows) {
    const name = document.name.slice(document.name.lastIndexOf('/') + 1)
    const program = compile({ [name]: document.source.text }, { os: 'none' })
    rows = assemblyRows(compileLibrary(program, '')).filter(({ file }) => file === name)
    assemblies.set(document, rows)
  }
  return rows
}

export function lineCode(document: Document, line: number): LineCode | Refused {
  const module = readingOf(document)?.module
  if (!module) return { refusal: 'This file is not compiled to VM commands.' }
  if (module.diagnostics.some(isError)) return { refusal: 'This file has errors, and so no code.' }
  const commands = module.commands.filter((command) => command.line === line).map(formatCommand)
  try {
    const assembly = rowsOf(document)
      .filter((row) => row.line === line && (row.kind === 'instruction' || row.kind === 'label'))
      .map(({ text }) => text.trim())
    return { commands, assembly }
  } catch (thrown) {
    if (thrown instanceof CompileError) return { refusal: `${thrown.diagnostics[0].message}.` }
    throw thrown
  }
}

/** On the word that opens a statement or a command. */
export function lineHover(document: Document, at: Position): Hover | undefined {
  const found = document.kind?.openingWordAt?.(document, at)
  if (!found) return undefined
  const code = lineCode(document, at.line)
  if ('refusal' in code || code.commands.length === 0) return undefined
  const { commands, assembly } = code
  const words = assembly.filter((text) => !text.startsWith('(')).length
  const blocks = [
    { language: 'vm', text: commands.join('\n') },
    { language: 'asm', text: assembly.join('\n') },
  ]
  return {
    range: plain(found),
    code: blocks.filter(({ text }) => text !== ''),
    documentation: `This line takes ${counted(words, 'word')}.`,
  }
}
