import { posix } from 'node:path'
import type { LineCode } from '@nandpack/language'
import * as vscode from 'vscode'
import type { Server } from './server.ts'

/** One read-only tab, whose text each request replaces. */
const LISTING = vscode.Uri.parse('nandpack-code:Code of the line')

export function addLineCode(server: Server): vscode.Disposable[] {
  const changes = new vscode.EventEmitter<vscode.Uri>()
  let text = ''

  async function show({ document, selection }: vscode.TextEditor): Promise<void> {
    const { line } = selection.active
    const code = await server.lineCode(document, line)
    const place = `${posix.basename(document.uri.path)}:${line + 1}`
    if (!code?.commands.length) throw new Error(`${place} compiles to no code.`)
    text = listingOf(`${place}  ${document.lineAt(line).text.trim()}`, code)
    changes.fire(LISTING)
    const listing = await vscode.workspace.openTextDocument(LISTING)
    await vscode.window.showTextDocument(
      await vscode.languages.setTextDocumentLanguage(listing, 'hack-listing'),
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    )
  }

  return [
    changes,
    vscode.workspace.registerTextDocumentContentProvider(LISTING.scheme, {
      onDidChange: changes.event,
      provideTextDocumentContent: () => text,
    }),
    vscode.commands.registerCommand('nandpack.showLineCode', async () => {
      const editor = vscode.window.activeTextEditor
      if (editor)
        await show(editor).catch(({ message }) => void vscode.window.showWarningMessage(message))
    }),
  ]
}

const listingOf = (source: string, { commands, assembly }: LineCode): string =>
  [
    ...[`// ${source}`, ''],
    ...['// VM commands', ...commands, ''],
    ...['// Assembly, in a standard build', ...assembly, ''],
  ].join('\n')
