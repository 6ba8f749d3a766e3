import { Reporter, stemOf } from '@nandpack/core'
import { type Item, isQualified, nutClassName, readNut } from '@nandpack/nut'
import type { Document } from './document.ts'
import { type FileKind, functionKey, type Mention, privateKey } from './file-kind.ts'
import { compare, plain } from './ranges.ts'

type Meaning = Pick<Mention, 'key' | 'name' | 'kind'>
type Atom = Item & { text: string }

const partsOf = (item: Item | undefined): Item[] => (item?.kind === 'list' ? item.items : [])
const isAtom = (item: Item | undefined): item is Atom => item?.kind === 'atom'
const wordOf = (item: Item | undefined): string => (isAtom(item) ? item.text : '')

/** A file whose brackets do not match has no forms, and so no names. */
function mentions({ name: file, source }: Document): Mention[] {
  const forms = (readNut(source.text, new Reporter(source)) ?? []).map(partsOf)
  const defs = forms.filter(([head]) => wordOf(head) === 'def')
  const className = nutClassName(
    stemOf(file),
    defs.map(([, name]) => wordOf(name)),
  )
  const all: Mention[] = []
  const define = (items: Item[], kind: Mention['kind'], into: Map<string, Meaning>): void => {
    for (const item of items.filter(isAtom)) {
      const name = kind === 'function' ? `${className}.${item.text}` : item.text
      const key = kind === 'function' ? functionKey(name) : privateKey(file, all.length)
      const isNested = kind === 'parameter' || kind === 'local'
      into.set(item.text, { key, name, kind })
      all.push({ key, name, kind, isDefinition: true, isNested, ...plain(item) })
    }
  }

  const [functions, values] = [new Map<string, Meaning>(), new Map<string, Meaning>()]
  for (const [head, ...parts] of forms) {
    if (wordOf(head) === 'def') define(parts.slice(0, 1), 'function', functions)
    else if (wordOf(head) === 'let') define(parts, 'static', values)
    else if (wordOf(head) === 'enum') define(parts.slice(1), 'constant', values)
  }
  const calleeOf = (name: string): Meaning | undefined =>
    isQualified(name) ? { key: functionKey(name), name, kind: 'function' } : functions.get(name)
  for (const [, , parameters, locals, ...body] of defs) {
    const variables = new Map<string, Meaning>()
    define([parameters, ...partsOf(parameters)], 'parameter', variables)
    define([locals, ...partsOf(locals)], 'local', variables)
    const visit = (item: Item, isHead: boolean): void => {
      const word = wordOf(item)
      const meaning = isHead ? calleeOf(word) : (variables.get(word) ?? values.get(word))
      if (meaning) all.push({ ...meaning, isDefinition: false, ...plain(item) })
      for (const [index, part] of partsOf(item).entries()) visit(part, index === 0)
    }
    for (const item of body) visit(item, false)
  }
  return all.sort(compare)
}

export const NUT: FileKind = { mentions }
