import type { ChangeSpec, EditorState, Text } from '@codemirror/state'
import type { Position, Range } from '@nandpack/core'
import type { Edit } from '@nandpack/language'
import { offsetOf } from '../underlines.ts'

export function positionOf(doc: Text, offset: number): Position {
  const { number, from } = doc.lineAt(offset)
  return { line: number, column: offset - from + 1 }
}

export const cursorOf = ({ doc, selection }: EditorState): Position =>
  positionOf(doc, selection.main.head)

export function rangeOfSpan(doc: Text, from: number, to: number): Range {
  const { line: endLine, column: endColumn } = positionOf(doc, to)
  return { ...positionOf(doc, from), endLine, endColumn }
}

export const spanOf = (doc: Text, range: Range): { from: number; to: number } => ({
  from: offsetOf(doc, range.line, range.column),
  to: offsetOf(doc, range.endLine, range.endColumn),
})

export const changesOf = (doc: Text, edits: Edit[]): ChangeSpec =>
  edits.map((edit) => ({ ...spanOf(doc, edit), insert: edit.text }))
