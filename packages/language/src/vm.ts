/** It reads lines and not commands, so that a line with a mistake still has its names. */
import { lineText, type Range, Reporter, rangeOf, withoutBlockComments } from '@nandpack/core'
import { scanLine } from '@nandpack/vm'
import type { Document } from './document.ts'
import { type FileKind, functionKey, type Mention, privateKey } from './file-kind.ts'
import { touches } from './ranges.ts'

function mentions({ name: file, source }: Document): Mention[] {
  const all: Mention[] = []
  const lines = withoutBlockComments(source.text, new Reporter(source)).split('\n')
  // Labels belong to their function or, outside any, to their file.
  let functionLine = 0
  lines.forEach((content, index) => {
    const { line, words, columns } = scanLine(content, index + 1)
    const [op, name] = words
    if (name === undefined) return
    const named = (): Range & { name: string } => ({
      name,
      ...rangeOf({ line, column: columns[1] }, name.length),
    })
    if (op === 'function' || op === 'call') {
      if (op === 'function') functionLine = line
      all.push({
        key: functionKey(name),
        kind: 'function',
        isDefinition: op !== 'call',
        ...named(),
      })
    } else if (op === 'label' || op === 'goto' || op === 'if-goto') {
      const key = privateKey(file, `${functionLine} ${name}`)
      const isNested = functionLine > 0
      all.push({ key, kind: 'label', isDefinition: op === 'label', isNested, ...named() })
    }
  })
  return all
}

export const VM: FileKind = {
  mentions,
  openingWordAt({ source }, at) {
    const { words, columns } = scanLine(lineText(source, at.line), at.line)
    const range = words[0] && rangeOf({ line: at.line, column: columns[0] }, words[0].length)
    return range && touches(range, at) ? range : undefined
  },
}
