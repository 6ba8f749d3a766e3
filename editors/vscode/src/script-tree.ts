import { posix } from 'node:path'
import { isFolder, isSkippedFolder } from '@nandpack/builder'
import * as vscode from 'vscode'

const SCRIPTS = '**/*.{[tT][sS][tT],[hH][dD][lL]}'
const INSTALLED = '**/node_modules/**'

const QUIET_MS = 200

const FIRST_LINE = new vscode.Range(0, 0, 0, 0)

const parentOf = (uri: vscode.Uri): vscode.Uri => vscode.Uri.joinPath(uri, '..')

/**
 * The workspace's scripts in the Testing view, under their folders. An item's id is its URI. Chips
 * count as scripts, because one that passes its script may still differ from the built-in chip.
 */
export class ScriptTree {
  readonly #controller: vscode.TestController
  #search?: NodeJS.Timeout

  constructor(controller: vscode.TestController) {
    this.#controller = controller
  }

  async refresh(): Promise<void> {
    const found = await vscode.workspace.findFiles(SCRIPTS, INSTALLED)
    const ids = new Set(found.map(String))
    for (const item of this.scriptsIn()) if (!ids.has(item.id)) this.#remove(item)
    for (const uri of found) this.#add(uri)
  }

  /** A new file or folder. Folders come in bursts, and one search serves them all. */
  notice(uri: vscode.Uri): void {
    if (/\.(tst|hdl)$/i.test(uri.path)) this.#add(uri)
    else if (rootOf(uri) && isFolder(uri.fsPath)) {
      clearTimeout(this.#search)
      this.#search = setTimeout(() => this.refresh(), QUIET_MS)
    }
  }

  /** A file or a whole folder. */
  delete(uri: vscode.Uri): void {
    for (const item of this.scriptsIn()) {
      if (`${item.id}/`.startsWith(`${uri}/`)) this.#remove(item)
    }
  }

  /** Those at or below the items, or else all. */
  scriptsIn(items?: readonly vscode.TestItem[]): vscode.TestItem[] {
    return (items ?? listed(this.#controller.items)).flatMap((item) =>
      item.range ? [item] : this.scriptsIn(listed(item.children)),
    )
  }

  #add(uri: vscode.Uri): void {
    const root = rootOf(uri)
    if (root) this.#itemOf(uri, root).range = FIRST_LINE
  }

  #itemOf(uri: vscode.Uri, root: vscode.Uri): vscode.TestItem {
    const isTop = uri.path.length <= root.path.length
    const siblings = isTop ? this.#controller.items : this.#itemOf(parentOf(uri), root).children
    const id = String(uri)
    const item =
      siblings.get(id) ?? this.#controller.createTestItem(id, posix.basename(uri.path), uri)
    siblings.add(item)
    return item
  }

  #remove({ id, parent }: vscode.TestItem): void {
    const siblings = parent?.children ?? this.#controller.items
    siblings.delete(id)
    if (parent && siblings.size === 0) this.#remove(parent)
  }
}

const listed = (items: vscode.TestItemCollection): vscode.TestItem[] =>
  Array.from(items, ([, item]) => item)

/** The workspace's folder that holds the script, if `nandpack test` would find it there. */
function rootOf(script: vscode.Uri): vscode.Uri | undefined {
  const root = vscode.workspace.getWorkspaceFolder(script)?.uri
  if (root?.scheme !== 'file') return undefined
  const names = script.path.slice(root.path.length).split('/')
  return names.some(isSkippedFolder) ? undefined : root
}
