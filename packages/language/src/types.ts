/** What the services return. It is all plain data, with lines and columns that count from 1. */
import type { SourceSymbol } from '@nandpack/compiler'
import type { Problem, Range } from '@nandpack/core'

export interface Place extends Range {
  /** A name in the folder, or such as `os/Math.jack` for a class of the OS. */
  file: string
}

/** A build's diagnostic, or advice that only an editor gives. */
export interface Finding extends Place, Omit<Problem, 'severity'> {
  /** A hint marks what is not needed, and is best shown by fading it. */
  severity: Problem['severity'] | 'hint'
}

export interface Edit extends Place {
  text: string
}

export type NameKind = SourceSymbol['kind'] | 'variable' | 'constant' | 'macro' | 'file'

export interface Completion {
  label: string
  kind: NameKind | 'keyword'
  /** A variable's type, or a subroutine's heading. */
  detail?: string
  documentation?: string
}

export interface Signature {
  label: string
  /** Where each starts and ends in `label`. */
  parameters: [start: number, end: number][]
  /** The index of the argument that is being typed. It may be past the last parameter. */
  active: number
  documentation?: string
}

export interface Hover {
  range: Range
  /** To be shown as code. `language` is an extension without its dot. */
  code: { language: string; text: string }[]
  /** Plain text, which may be the user's own. */
  documentation?: string
}

export interface Fix {
  title: string
  finding: Finding
  edits: Edit[]
}

export interface Refused {
  /** Why, as a sentence for the user. */
  refusal: string
}

export interface Renaming {
  edits: Edit[]
  /** A class takes its file with it, after the edits. */
  move?: { from: string; to: string }
}

export interface OutlineItem {
  name: string
  kind: NameKind
  detail?: string
  /** All of the declaration. */
  range: Range
  nameRange: Range
  children: OutlineItem[]
}

/** It lies within one line. */
export interface Highlight extends Range {
  kind: NameKind | 'keyword' | 'type' | 'number' | 'string' | 'comment'
  isDefinition?: boolean
  isOs?: boolean
}

export interface FunctionSize {
  name: string
  /** Its own ROM words in a `standard` build. */
  words: number
  /** The end of its heading, where the figure is shown. */
  line: number
  column: number
}

export interface LineCode {
  commands: string[]
  /** As in a `standard` build, with the labels. */
  assembly: string[]
}
