import { isSourceFile } from '@nandpack/compiler'
import { extensionOf, stemOf } from '@nandpack/core'
import { fileOperands, missingFile, parseScript } from '@nandpack/scripts'
import type { Document } from './document.ts'
import { type FileKind, fileKey, type Mention } from './file-kind.ts'
import type { Folder } from './folder.ts'
import { plain } from './ranges.ts'
import type { Finding } from './types.ts'

/** As when a script runs, letter case does not tell files apart. */
const fold = (name: string): string =>
  name
    .replace(/^\.[\\/]/, '')
    .normalize()
    .toLowerCase()

function mentions({ source }: Document): Mention[] {
  return fileOperands(source.text).map((operand) => ({
    key: fileKey(fold(operand.name)),
    kind: 'file',
    isDefinition: false,
    ...operand,
  }))
}

/** A file that is built has its source to stand for it. */
function filesNamed(name: string, { documents, sources }: Folder): string[] {
  const names = [...documents.keys()]
  const same = names.filter((file) => fold(file) === fold(name))
  const isImage = ['.asm', '.hack'].includes(extensionOf(name))
  if (same.length > 0 || !(isImage || isSourceFile(name))) return same
  const alike = names.filter(
    (file) =>
      fold(stemOf(file)) === fold(stemOf(name)) &&
      (isSourceFile(file) || (extensionOf(file) === '.asm' && extensionOf(name) === '.hack')),
  )
  return alike.length > 0 || !isImage ? alike : sources.map((source) => source.name)
}

/** Only what the folder would hold is missed: not a file elsewhere, nor of a kind it leaves out. */
const isLookedFor = (name: string): boolean =>
  !/[\\/]/.test(fold(name)) && (isSourceFile(name) || /\.(asm|hack|cmp|hdl)$/i.test(name))

function findings(document: Document, folder: Folder): Finding[] {
  const missing = document.mentions
    .filter(({ name }) => isLookedFor(name) && filesNamed(name, folder).length === 0)
    .map((mention) => ({
      ...missingFile(mention.name, [...folder.documents.keys()]),
      file: document.name,
      ...plain(mention),
    }))
  return [...parseScript(document.source).diagnostics, ...missing]
}

export const SCRIPT: FileKind = { mentions, filesNamed, findings }
