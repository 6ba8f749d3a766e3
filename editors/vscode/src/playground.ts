import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import * as vscode from 'vscode'
import type { Cli, Job } from './cli.ts'

interface Playing {
  job: Job<{ url: string }>
  url: Promise<string>
}

/** Each folder gets one `nandpack play`, which lasts until it is stopped or the window closes. */
export function addPlayground(cli: Cli): vscode.Disposable[] {
  const playing = new Map<string, Playing>()
  const announce = (): unknown =>
    vscode.commands.executeCommand('setContext', 'nandpack.isPlaying', playing.size > 0)

  function start(folder: string): Playing {
    const job = cli.start<{ url: string }>(['play', folder], folder)
    const started = { job, url: addressOf(job) }
    playing.set(folder, started)
    announce()
    void job.ended.then(() => {
      if (playing.get(folder) === started) playing.delete(folder)
      announce()
    })
    return started
  }

  async function play(given?: vscode.Uri): Promise<void> {
    const folder = folderOf(given)
    const url = await (playing.get(folder) ?? start(folder)).url
    await vscode.env.openExternal(vscode.Uri.parse(url))
  }

  function stop(): void {
    for (const { job } of playing.values()) job.stop()
    playing.clear()
  }

  return [
    vscode.commands.registerCommand('nandpack.play', (given?: vscode.Uri) =>
      play(given).catch(({ message }) => void vscode.window.showErrorMessage(message)),
    ),
    vscode.commands.registerCommand('nandpack.stopPlaying', stop),
    { dispose: stop },
  ]
}

async function addressOf(job: Playing['job']): Promise<string> {
  for await (const { url } of job.records) return url
  throw new Error(`The playground did not start. ${await job.ended}`)
}

/** The one that was clicked, or else that of the file in front, or else the workspace's. */
function folderOf(given?: vscode.Uri): string {
  const { window, workspace } = vscode
  const places = [
    given,
    window.activeTextEditor?.document.uri,
    workspace.workspaceFolders?.[0]?.uri,
  ]
  const path = places.find((uri) => uri?.scheme === 'file')?.fsPath
  if (path === undefined) throw new Error('Open a folder, or a file that has been saved, first.')
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : dirname(path)
}
