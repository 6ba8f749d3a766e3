import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import * as vscode from 'vscode'

export interface Launch {
  command: string
  args: string[]
  options: { cwd?: string; env: NodeJS.ProcessEnv }
}

export interface Job<Record> {
  /** The lines of `--json`. */
  records: AsyncIterable<Record>
  /** What it wrote to stderr, once it has ended. */
  ended: Promise<string>
  stop(): void
}

/** The extension's own copy of the command, on the editor's Node. No setting can name another. */
export class Cli {
  readonly #script: string

  constructor(script: string) {
    this.#script = script
  }

  launch(args: string[], cwd?: string): Launch {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', FORCE_COLOR: '0' }
    const all = [this.#script, ...args, ...flagsOfSettings()]
    return { command: process.execPath, args: all, options: { cwd, env } }
  }

  start<Record>(given: string[], cwd: string): Job<Record> {
    const { command, args, options } = this.launch([...given, '--json'], cwd)
    const child = spawn(command, args, options)
    let errors = ''
    child.stderr.setEncoding('utf8').on('data', (text) => {
      errors += text
    })
    const ended = new Promise<string>((done) => {
      child.on('close', () => done(errors)).on('error', ({ message }) => done(message))
    })
    return { records: recordsOf(child), ended, stop: () => child.kill() }
  }
}

async function* recordsOf<Record>(child: ChildProcessWithoutNullStreams): AsyncIterable<Record> {
  for await (const line of createInterface({ input: child.stdout })) {
    // A process that is stopped may leave half a line.
    if (!child.killed) yield JSON.parse(line)
  }
}

function flagsOfSettings(): string[] {
  const settings = vscode.workspace.getConfiguration('nandpack')
  const os = String(settings.get('os') || 'bundled')
  const root = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? '.'
  const flags = [`--os=${os === 'bundled' || os === 'none' ? os : resolve(root, os)}`]
  return settings.get('strict') === true ? [...flags, '--strict'] : flags
}
