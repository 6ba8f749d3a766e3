import { writtenNames } from '@nandpack/assembler'
import { PREDEFINED_SYMBOLS } from '@nandpack/core'
import type { Document } from './document.ts'
import { type FileKind, type Mention, privateKey } from './file-kind.ts'
import { plain } from './ranges.ts'

/** Each assembly file is a program by itself, so all of its names are private. */
function mentions({ name: file, source }: Document): Mention[] {
  const names = writtenNames(source)
  const idOf = (name: string, macroLine = 0): string => `${macroLine} ${name}`
  const kinds = new Map<string, Mention['kind']>(
    [...PREDEFINED_SYMBOLS.keys()].map((name) => [idOf(name), 'constant']),
  )
  for (const { name, role, macroLine } of names) {
    if (role !== 'use' && role !== 'call' && role !== 'macro')
      kinds.set(idOf(name, macroLine), role)
  }
  return names.map((written): Mention => {
    const { name, role, macroLine } = written
    const at = { name, ...plain(written) }
    if (role === 'macro' || role === 'call') {
      const key = privateKey(file, `macro ${name}`)
      return { key, kind: 'macro', isDefinition: role === 'macro', ...at }
    }
    // A macro's own names hide the file's.
    const isNested = macroLine !== undefined && kinds.has(idOf(name, macroLine))
    const id = idOf(name, isNested ? macroLine : 0)
    // The first use of any other name makes a variable.
    const isNew = !kinds.has(id)
    const kind = kinds.get(id) ?? 'variable'
    kinds.set(id, kind)
    return {
      key: privateKey(file, id),
      kind,
      isDefinition: isNew || role !== 'use',
      isNested,
      ...at,
    }
  })
}

export const ASSEMBLY: FileKind = { mentions }
