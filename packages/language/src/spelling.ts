import { lineText, quote, type Range, rangeOf, suggest } from '@nandpack/core'
import type { Document } from './document.ts'
import { editOf } from './file-kind.ts'
import type { Finding, Fix } from './types.ts'

/** The name that a remedy worded by `suggest` offers. */
export const suggestedBy = (remedy: string | undefined): string | undefined =>
  /^Did you mean `([^`…]+)`\?$/.exec(remedy ?? '')?.[1]

export const nearest = (name: string, candidates: Iterable<string>): string | undefined =>
  suggestedBy(suggest(name, candidates))

export function changeTo(
  name: string | undefined,
  file: string,
  ranges: Range[],
): Omit<Fix, 'finding'>[] {
  if (name === undefined) return []
  const edits = ranges.map((range) => editOf(file, range, name))
  return [{ title: `Change to ${quote(name)}`, edits }]
}

/** A message quotes the misspelt name first. It is looked for from the finding's start on. */
export function spellingFixes(document: Document, finding: Finding): Omit<Fix, 'finding'>[] {
  const { line, column, message, remedy } = finding
  const typed = /`([^`]+)`/.exec(message)?.[1]
  if (!typed) return []
  const named = document.mentions.find((one) => one.line === line && one.name === typed)
  const start = lineText(document.source, line).indexOf(typed, column - 1)
  const range = named ?? (start >= 0 && rangeOf({ line, column: start + 1 }, typed.length))
  return range ? changeTo(suggestedBy(remedy), document.name, [range]) : []
}
