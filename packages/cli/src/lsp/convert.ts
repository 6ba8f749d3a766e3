/** Between the language package's data and the protocol's, which counts from 0. */
import type { Position, Range } from '@nandpack/core'
import type {
  Completion,
  Edit,
  Finding,
  Highlight,
  Hover,
  NameKind,
  OutlineItem,
} from '@nandpack/language'
import * as lsp from 'vscode-languageserver'

export const fromPosition = ({ line, character }: lsp.Position): Position => ({
  line: line + 1,
  column: character + 1,
})

export function fromRange({ start, end }: lsp.Range): Range {
  return { ...fromPosition(start), endLine: end.line + 1, endColumn: end.character + 1 }
}

export const toPosition = (line: number, column: number): lsp.Position => ({
  line: line - 1,
  character: column - 1,
})

export const toRange = ({ line, column, endLine, endColumn }: Range): lsp.Range => ({
  start: toPosition(line, column),
  end: toPosition(endLine, endColumn),
})

export const toEdit = (edit: Edit): lsp.TextEdit => ({ range: toRange(edit), newText: edit.text })

const { Error: ERROR, Warning, Hint } = lsp.DiagnosticSeverity
const SEVERITIES = { error: ERROR, warning: Warning, hint: Hint }

export function toDiagnostic(finding: Finding): lsp.Diagnostic {
  const { code, severity, message, remedy } = finding
  return {
    range: toRange(finding),
    severity: SEVERITIES[severity],
    code,
    source: 'nandpack',
    message: remedy ? `${message}. ${remedy}` : message,
    ...(severity === 'hint' && { tags: [lsp.DiagnosticTag.Unnecessary] }),
  }
}

type KindName = keyof typeof lsp.SymbolKind & keyof typeof lsp.CompletionItemKind

/** What the protocol calls each kind of name: as a symbol or a completion, and as a token. */
const KINDS: Record<NameKind, [symbol: KindName, token: string]> = {
  class: ['Class', 'class'],
  constructor: ['Constructor', 'function'],
  function: ['Function', 'function'],
  method: ['Method', 'method'],
  static: ['Variable', 'property'],
  field: ['Field', 'property'],
  parameter: ['Variable', 'parameter'],
  local: ['Variable', 'variable'],
  variable: ['Variable', 'variable'],
  constant: ['Constant', 'enumMember'],
  label: ['Constant', 'label'],
  macro: ['Function', 'macro'],
  file: ['File', 'string'],
}

export const toSymbolKind = (kind: NameKind): lsp.SymbolKind => lsp.SymbolKind[KINDS[kind][0]]

/** The order is kept: what is likeliest comes first. */
export function toCompletion({ kind, ...rest }: Completion, index: number): lsp.CompletionItem {
  return {
    ...rest,
    kind: lsp.CompletionItemKind[kind === 'keyword' ? 'Keyword' : KINDS[kind][0]],
    sortText: String(index).padStart(5, '0'),
  }
}

export function toSymbol(item: OutlineItem): lsp.DocumentSymbol {
  const { name, detail, kind, range, nameRange, children } = item
  return {
    name,
    detail,
    kind: toSymbolKind(kind),
    range: toRange(range),
    selectionRange: toRange(nameRange),
    children: children.map(toSymbol),
  }
}

/** A comment is the user's text, so nothing in it is markup but a `name` in backticks. */
const asMarkdown = (text: string): string =>
  text.replace(/(?<!`)`[^`\n]+`(?!`)|[!#&*+<>[\\\]_`|~=-]/g, (mark) =>
    mark.length > 1 ? mark : `\\${mark}`,
  )

export function toHover({ range, code, documentation }: Hover, isMarkdown: boolean): lsp.Hover {
  const blocks = code.map(({ language, text }) =>
    isMarkdown ? `\`\`\`${language}\n${text}\n\`\`\`` : text,
  )
  if (documentation) blocks.push(isMarkdown ? asMarkdown(documentation) : documentation)
  const contents = {
    kind: isMarkdown ? 'markdown' : 'plaintext',
    value: blocks.join('\n\n'),
  } as const
  return { range: toRange(range), contents }
}

const LEXICAL = ['keyword', 'type', 'number', 'string', 'comment']

export const LEGEND: lsp.SemanticTokensLegend = {
  tokenTypes: [...new Set([...Object.values(KINDS).map(([, token]) => token), ...LEXICAL])],
  tokenModifiers: ['declaration', 'static', 'defaultLibrary'],
}

/** An editor that `hasGrammar` colours all but names better by itself. */
export function toTokens(highlights: Highlight[], hasGrammar: boolean): lsp.SemanticTokens {
  const builder = new lsp.SemanticTokensBuilder()
  for (const { line, column, endColumn, kind, isDefinition, isOs } of highlights) {
    const isLexical = LEXICAL.includes(kind)
    if (isLexical && hasGrammar) continue
    const type = LEGEND.tokenTypes.indexOf(isLexical ? kind : KINDS[kind as NameKind][1])
    const modifiers = (isDefinition ? 1 : 0) | (kind === 'static' ? 2 : 0) | (isOs ? 4 : 0)
    builder.push(line - 1, column - 1, endColumn - column, type, modifiers)
  }
  return { data: builder.build().data }
}
