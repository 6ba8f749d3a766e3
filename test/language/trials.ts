import type { Random } from '@nandpack/check'
import { analyze, loadModules } from '@nandpack/compiler'
import { type Range, rangeOf } from '@nandpack/core'
import { formatVm } from '@nandpack/vm'
import { expect } from 'vitest'
import { applied, folder } from '../../packages/language/src/fixtures/folder.ts'

type Files = Record<string, string>

/** Each function's text, in an order that the files' names do not decide. */
const functionsOf = (files: Files, change = (text: string) => text) =>
  loadModules(files, { os: 'none' })
    .flatMap(({ commands }) => change(formatVm(commands)).split(/^(?=function )/m))
    .sort()

/** Renames some declarations, each to a new name and to one in use. It may refuse only the second. */
export function renameAll(files: Files, random: Random, count: number) {
  const { service } = folder(files)
  const { symbols } = analyze(files)
  const namesInUse = [...symbols.map(({ name }) => name.replace(/.*\./, '')), 'Memory', 'Output']
  const counts = { renamed: 0, refused: 0 }
  for (let trial = 0; trial < count; trial++) {
    const kind = random.pick(symbols).kind
    const symbol = random.pick(symbols.filter((one) => one.kind === (trial % 4 ? kind : 'class')))
    if ('refusal' in service.prepareRename(symbol.file, symbol)) continue
    for (const name of ['fresh_1', random.pick(namesInUse)]) {
      const result = service.rename(symbol.file, symbol, name)
      if ('refusal' in result) {
        expect(name, result.refusal).not.toBe('fresh_1')
        counts.refused++
        continue
      }
      const isClass = symbol.kind === 'class'
      const change = (text: string) =>
        isClass
          ? text.replaceAll(` ${symbol.name}.`, ` ${name}.`)
          : symbol.name.includes('.')
            ? text.replaceAll(` ${symbol.name} `, ` ${symbol.container}.${name} `)
            : text
      expect(functionsOf(applied(files, result)), `${symbol.name} to ${name}`).toEqual(
        functionsOf(files, change),
      )
      expect(result.edits.length).toBeGreaterThan(0)
      counts.renamed++
    }
  }
  return counts
}

/** Types a file as far as each end, and makes every request there. All ranges must be in the text. */
export function askOfPrefixes(files: Files, file: string, ends: number[]) {
  const { service } = folder({})
  for (const end of ends) {
    const text = files[file].slice(0, end)
    service.setFiles({ ...files, [file]: text })
    const lines = text.split(/\r\n|\r|\n/)
    const at = { line: lines.length, column: lines[lines.length - 1].length + 1 }
    const whole = { ...rangeOf({ line: 1, column: 1 }, 0), endLine: at.line, endColumn: at.column }
    for (const position of [at, { ...at, column: Math.max(1, at.column - 2) }]) {
      service.completions(file, position)
      service.signature(file, position)
      service.hover(file, position)
      service.definitions(file, position)
      service.references(file, position)
      service.prepareRename(file, position)
      service.rename(file, position, 'x')
    }
    service.sizes(file)
    service.lineCode(file, at.line)
    service.format(file)
    const ranges: Range[] = [
      ...service.findings(file),
      ...service.highlights(file),
      ...service
        .outline(file)
        .flatMap((item) => [item, ...item.children].map(({ range }) => range)),
      ...service.fixes(file, whole).flatMap(({ edits }) => edits),
    ]
    const isWithin = (line: number, column: number) =>
      column >= 1 && column <= lines[line - 1]?.length + 1
    const outside = ranges.filter(
      (one) => !isWithin(one.line, one.column) || !isWithin(one.endLine, one.endColumn),
    )
    expect(outside, `${file} as far as ${end}`).toEqual([])
  }
}
