import * as vscode from 'vscode'
import { Cli } from './cli.ts'
import { addLineCode } from './line-code.ts'
import { addPlayground } from './playground.ts'
import { Server } from './server.ts'
import { addTests } from './tests.ts'

let server: Server | undefined

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const cli = new Cli(context.asAbsolutePath('dist/cli/nandpack.cjs'))
  const languages: { id: string }[] = context.extension.packageJSON.contributes.languages
  const own = new Server(
    cli,
    languages.map(({ id }) => id),
  )
  server = own
  context.subscriptions.push(
    ...addLineCode(own),
    ...addPlayground(cli),
    ...addTests(cli),
    vscode.commands.registerCommand('nandpack.restart', () => own.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('nandpack')) void own.restart()
    }),
  )
  void vscode.commands.executeCommand('setContext', 'nandpack.isActive', true)
  await own.restart()
}

export const deactivate = (): Promise<void> | undefined => server?.stop()
