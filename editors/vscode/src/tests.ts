import { dirname, resolve } from 'node:path'
import { isChipFile } from '@nandpack/core'
import * as vscode from 'vscode'
import type { Cli } from './cli.ts'
import { ScriptTree } from './script-tree.ts'
import { report, type Verdict } from './verdicts.ts'

/** Windows limits a command line to 32,767 characters. */
const SCRIPTS_PER_COMMAND = 100

const pathOf = (item: vscode.TestItem): string => (item.uri as vscode.Uri).fsPath

export function addTests(cli: Cli): vscode.Disposable[] {
  const controller = vscode.tests.createTestController('nandpack', 'nandpack')
  const tree = new ScriptTree(controller)
  controller.refreshHandler = () => tree.refresh()
  void tree.refresh()

  function chosenBy({ include, exclude = [] }: vscode.TestRunRequest): vscode.TestItem[] {
    const excluded = new Set(tree.scriptsIn(exclude))
    return [...new Set(tree.scriptsIn(include))]
      .filter((item) => !excluded.has(item))
      .sort((left, right) => left.id.localeCompare(right.id))
  }

  async function runAll(request: vscode.TestRunRequest, scripts: vscode.TestItem[]): Promise<void> {
    const run = controller.createTestRun(request)
    for (const item of scripts) run.enqueued(item)
    try {
      while (scripts.length > 0 && !run.token.isCancellationRequested) {
        await runSome(cli, run, scripts.splice(0, SCRIPTS_PER_COMMAND))
      }
    } finally {
      run.end()
    }
  }

  function start(request: vscode.TestRunRequest, token: vscode.CancellationToken): unknown {
    if (!request.continuous) return runAll(request, chosenBy(request))
    // A script tests the files of its own folder, or a class in the folder above.
    const saves = vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      const folder = `${vscode.Uri.joinPath(uri, '..')}/`
      const scripts = chosenBy(request).filter(({ id }) => id.startsWith(folder))
      if (scripts.length > 0)
        void runAll(new vscode.TestRunRequest(scripts, [], request.profile, true), [...scripts])
    })
    return token.onCancellationRequested(() => saves.dispose())
  }
  controller.createRunProfile(
    'Run',
    vscode.TestRunProfileKind.Run,
    async (request, token) => {
      await start(request, token)
    },
    true,
    undefined,
    true,
  )

  // A folder that is moved or deleted gives one event, and none for the files in it.
  const watcher = vscode.workspace.createFileSystemWatcher('**', false, true, false)
  watcher.onDidDelete((uri) => tree.delete(uri))
  watcher.onDidCreate((uri) => tree.notice(uri))
  return [controller, watcher, vscode.workspace.onDidChangeWorkspaceFolders(() => tree.refresh())]
}

async function runSome(cli: Cli, run: vscode.TestRun, scripts: vscode.TestItem[]): Promise<void> {
  const root = vscode.workspace.getWorkspaceFolder(scripts[0].uri as vscode.Uri)
  const cwd = root?.uri.fsPath ?? dirname(pathOf(scripts[0]))
  const job = cli.start<Verdict>(['test', ...scripts.map(pathOf)], cwd)
  const cancelling = run.token.onCancellationRequested(job.stop)
  const waiting = new Map(scripts.map((item) => [pathOf(item), item]))
  // A script may have several verdicts, one after another, and any of them can fail it.
  let own: Verdict[] = []
  const settle = (): void => {
    const path = own.length > 0 ? resolve(cwd, own[0].script) : ''
    const item = waiting.get(path)
    if (item) report(run, item, own, cwd)
    waiting.delete(path)
    own = []
  }
  const all: Verdict[] = []
  for await (const verdict of job.records) {
    const isRepeat = own.some(({ ran }) => ran === verdict.ran)
    if (verdict.script !== own[0]?.script || isRepeat) settle()
    own.push(verdict)
    all.push(verdict)
  }
  const errors = await job.ended
  cancelling.dispose()
  if (run.token.isCancellationRequested) return
  settle()
  for (const [path, item] of waiting) {
    // A chip that has errors, or no built-in chip to be compared with, is judged by its script.
    const script = path.replace(/\.hdl$/i, '.tst')
    const found = all.find((verdict) => resolve(cwd, verdict.script) === script)
    if (found) report(run, item, [found], cwd)
    else if (isChipFile(path) && all.length > 0) run.skipped(item)
    else run.errored(item, new vscode.TestMessage(errors || 'It was not run.'))
  }
}
