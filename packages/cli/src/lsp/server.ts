import { counted, type Options, type Position } from '@nandpack/core'
import type { Edit, OutlineItem, Place, Refused, Renaming } from '@nandpack/language'
import * as lsp from 'vscode-languageserver'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { version } from '../../../../package.json'
import * as convert from './convert.ts'
import type { OpenFolder } from './open-folder.ts'
import { type Target, Workspace } from './workspace.ts'

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental },
  completionProvider: { triggerCharacters: ['.'] },
  signatureHelpProvider: { triggerCharacters: ['(', ','] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  semanticTokensProvider: { legend: convert.LEGEND, full: true },
  codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] },
  inlayHintProvider: true,
  documentFormattingProvider: true,
}

interface Params {
  textDocument: lsp.TextDocumentIdentifier
}

/** Answers the protocol's requests from the language package. */
export function serve(connection: lsp.Connection, options: Options): void {
  let client: lsp.ClientCapabilities = {}
  let hasGrammar = false
  const workspace = new Workspace(options, {
    publish(uri, findings, version): void {
      connection.sendDiagnostics({ uri, version, diagnostics: findings.map(convert.toDiagnostic) })
    },
    warn(message): void {
      const type = lsp.MessageType.Warning
      connection.sendNotification(lsp.ShowMessageNotification.type, { type, message })
    },
  })
  const documents = new lsp.TextDocuments(TextDocument)
  documents.onDidChangeContent(({ document }) => workspace.update(document))
  documents.onDidClose(({ document }) => workspace.close(document.uri))
  documents.listen(connection)

  connection.onInitialize(({ capabilities, initializationOptions }) => {
    client = capabilities
    hasGrammar = initializationOptions?.hasGrammar === true
    return { capabilities: CAPABILITIES, serverInfo: { name: 'nandpack', version } }
  })

  /** A file that is not open, or is not ours, gets null. */
  const inFile =
    <Given extends Params, Result>(answer: (target: Target, params: Given) => Result | undefined) =>
    (params: Given): Result | null => {
      const target = workspace.targetOf(params.textDocument.uri)
      return (target && answer(target, params)) ?? null
    }
  const atPosition = <Given extends lsp.TextDocumentPositionParams, Result>(
    answer: (target: Target, at: Position, params: Given) => Result | undefined,
  ): ((params: Given) => Result | null) =>
    inFile((target, params: Given) => answer(target, convert.fromPosition(params.position), params))
  const toLocation = (folder: OpenFolder, place: Place): lsp.Location => ({
    uri: workspace.identify(folder, place.file).uri,
    range: convert.toRange(place),
  })
  const toSymbols = (folder: OpenFolder, file: string): lsp.SymbolInformation[] => {
    const flatten = (items: OutlineItem[], containerName?: string): lsp.SymbolInformation[] =>
      items.flatMap(({ name, kind, nameRange, children }) => {
        const location = toLocation(folder, { file, ...nameRange })
        const symbol = { name, kind: convert.toSymbolKind(kind), location, containerName }
        return [symbol, ...flatten(children, name)]
      })
    return flatten(folder.service.outline(file))
  }

  function toWorkspaceEdit(folder: OpenFolder, { edits, move }: Renaming): lsp.WorkspaceEdit {
    const byFile = new Map<string, Edit[]>()
    for (const edit of edits) if (!byFile.get(edit.file)?.push(edit)) byFile.set(edit.file, [edit])
    const changes = [...byFile].map(([file, own]) =>
      lsp.TextDocumentEdit.create(workspace.identify(folder, file), own.map(convert.toEdit)),
    )
    const { documentChanges, resourceOperations } = client.workspace?.workspaceEdit ?? {}
    // Neovim declares only the second, which implies the first.
    if (!documentChanges && !resourceOperations?.length) {
      const entries = changes.map((change) => [change.textDocument.uri, change.edits])
      return { changes: Object.fromEntries(entries) }
    }
    const uriOf = (file: string): string => workspace.identify(folder, file).uri
    const canMove = move && folder.isOnDisk && resourceOperations?.includes('rename')
    const moves = canMove ? [lsp.RenameFile.create(uriOf(move.from), uriOf(move.to))] : []
    return { documentChanges: [...changes, ...moves] }
  }

  connection.onCompletion(
    atPosition(({ service, file }, at) => service.completions(file, at).map(convert.toCompletion)),
  )
  connection.onSignatureHelp(
    atPosition(({ service, file }, at) => {
      const signature = service.signature(file, at)
      if (!signature) return undefined
      const { label, documentation, active } = signature
      const { signatureInformation } = client.textDocument?.signatureHelp ?? {}
      const takesOffsets = signatureInformation?.parameterInformation?.labelOffsetSupport
      const parameters = signature.parameters.map((offsets) => ({
        label: takesOffsets ? offsets : label.slice(...offsets),
      }))
      const signatures = [{ label, documentation, parameters }]
      return { signatures, activeSignature: 0, activeParameter: active }
    }),
  )
  connection.onHover(
    atPosition(({ service, file }, at) => {
      const hover = service.hover(file, at)
      const formats = client.textDocument?.hover?.contentFormat
      return hover && convert.toHover(hover, formats?.includes('markdown') ?? false)
    }),
  )
  connection.onDefinition(
    atPosition(({ folder, service, file }, at) =>
      service.definitions(file, at).map((place) => toLocation(folder, place)),
    ),
  )
  connection.onReferences(
    atPosition(({ folder, service, file }, at, { context }: lsp.ReferenceParams) =>
      service
        .references(file, at, context?.includeDeclaration)
        .map((place) => toLocation(folder, place)),
    ),
  )
  connection.onDocumentHighlight(
    atPosition(({ service, file }, at) =>
      service
        .references(file, at)
        .filter((place) => place.file === file)
        .map((place) => ({ range: convert.toRange(place) })),
    ),
  )
  connection.onPrepareRename(
    atPosition(({ service, file }, at) =>
      convert.toRange(granted(service.prepareRename(file, at))),
    ),
  )
  connection.onRenameRequest(
    atPosition(({ folder, file }, at, { newName }: lsp.RenameParams) => {
      folder.refresh()
      return toWorkspaceEdit(folder, granted(folder.service.rename(file, at, newName)))
    }),
  )
  connection.onDocumentSymbol(
    inFile(({ folder, service, file }) =>
      client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport
        ? service.outline(file).map(convert.toSymbol)
        : toSymbols(folder, file),
    ),
  )
  connection.onWorkspaceSymbol(({ query }) =>
    workspace.folders
      .flatMap((folder) => folder.service.sources.flatMap((file) => toSymbols(folder, file)))
      .filter(({ name, containerName }) => hasLettersOf(query, `${containerName ?? ''}.${name}`)),
  )
  connection.languages.semanticTokens.on(({ textDocument }) => {
    const target = workspace.targetOf(textDocument.uri)
    return convert.toTokens(target?.service.highlights(target.file) ?? [], hasGrammar)
  })
  connection.onCodeAction(
    inFile(({ folder, service, file }, { range }: lsp.CodeActionParams) =>
      service.fixes(file, convert.fromRange(range)).map(({ title, finding, edits }) => ({
        title,
        kind: lsp.CodeActionKind.QuickFix,
        diagnostics: [convert.toDiagnostic(finding)],
        edit: toWorkspaceEdit(folder, { edits }),
      })),
    ),
  )
  connection.languages.inlayHint.on(
    inFile(({ service, file }, { range: { start, end } }: lsp.InlayHintParams) =>
      service.sizes(file, start.line + 1, end.line + 1).map(({ words, line, column }) => ({
        position: convert.toPosition(line, column),
        label: counted(words, 'word'),
        tooltip: 'Its own ROM words in a standard build',
        paddingLeft: true,
      })),
    ),
  )
  connection.onDocumentFormatting(
    inFile(({ service, file }, { textDocument }) => {
      const document = documents.get(textDocument.uri) as TextDocument
      const [text, formatted] = [document.getText(), service.format(file)]
      if (formatted === undefined || formatted === text) return []
      const range = { start: document.positionAt(0), end: document.positionAt(text.length) }
      return [{ range, newText: formatted }]
    }),
  )
  connection.onRequest(
    'nandpack/lineCode',
    atPosition(({ service, file }, { line }) => granted(service.lineCode(file, line))),
  )
}

/** Editors show the message of a request that fails. */
function granted<Result extends object>(result: Result | Refused): Result {
  if (!('refusal' in result)) return result
  throw new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, result.refusal)
}

/** In order, though not side by side. The editor ranks what is left. */
function hasLettersOf(query: string, name: string): boolean {
  const letters = query.toLowerCase()
  let found = 0
  for (const letter of name.toLowerCase())
    if (letters.startsWith(letter, found)) found += letter.length
  return found === letters.length
}
