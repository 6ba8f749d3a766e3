import type { Position, Range } from '@nandpack/core'
import type { Document } from './document.ts'
import type { Folder } from './folder.ts'
import type {
  Completion,
  Edit,
  Finding,
  Fix,
  Highlight,
  Hover,
  NameKind,
  OutlineItem,
  Refused,
  Renaming,
  Signature,
} from './types.ts'

/** A name in a file. Definition, references and highlighting need no more of a language. */
export interface Mention extends Range {
  /** The same for all mentions of one thing, in any file of the folder. */
  key: string
  /** In full, such as `Main.main`. */
  name: string
  kind: NameKind
  isDefinition: boolean
  /** Whether it is private to the function or macro that it is in. */
  isNested?: boolean
}

/** Any file may mention these. */
export const classKey = (name: string): string => `class ${name}`
export const functionKey = (fullName: string): string => `function ${fullName}`
export const fileKey = (name: string): string => `file ${name}`

/** For what no other file can mention. */
export const privateKey = (file: string, id: string | number): string => `in ${file}/${id}`
export const isPrivateKey = (key: string): boolean => key.startsWith('in ')

/** The services of one language. None may throw, whatever the text. */
export interface FileKind {
  /** In order. They depend on this file alone, and are kept until it changes. */
  mentions(document: Document): Mention[]
  /** For a language that mentions files: those that a name stands for, the nearest first. */
  filesNamed?(name: string, folder: Folder): string[]
  /** By default, the diagnostics of a build. */
  findings?(document: Document, folder: Folder): Finding[]
  completions?(document: Document, at: Position, folder: Folder): Completion[]
  signature?(document: Document, at: Position, folder: Folder): Signature | undefined
  /** Describes what the document defines at `mention`. */
  describe?(document: Document, mention: Mention): Omit<Hover, 'range'> | undefined
  /** Describes a mention of what no file defines. */
  describeBuiltIn?(mention: Mention): Omit<Hover, 'range'> | undefined
  /** The word there, if it opens a statement. Its hover shows the line's code. */
  openingWordAt?(document: Document, at: Position): Range | undefined
  /** By default, the definitions among the mentions. */
  outline?(document: Document): OutlineItem[]
  /** By default, the mentions. */
  highlights?(document: Document, folder: Folder): Highlight[]
  /** By default, the name that the finding's remedy suggests. */
  fixes?(document: Document, finding: Finding, folder: Folder): Omit<Fix, 'finding'>[] | undefined
  /** Renames what the document defines at `mention`. With no name, it only says whether it could. */
  rename?(document: Document, mention: Mention, folder: Folder, name?: string): Renaming | Refused
  /** The whole text in the one style, or undefined where it is to be left alone. */
  format?(text: string): string | undefined
}

export const editOf = (file: string, range: Range, text: string): Edit => ({
  file,
  line: range.line,
  column: range.column,
  endLine: range.endLine,
  endColumn: range.endColumn,
  text,
})
