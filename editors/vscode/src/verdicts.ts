import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { Diagnostic } from '@nandpack/core'
import type { Mismatch, ScriptResult } from '@nandpack/scripts'
import * as vscode from 'vscode'

/** A line of `nandpack test --json`. */
export interface Verdict extends Pick<ScriptResult, 'status' | 'message' | 'notes' | 'mismatch'> {
  script: string
  ran?: string
  details: string
  diagnostics: Omit<Diagnostic, 'frame'>[]
  ms: number
}

const isFailure = ({ status }: Verdict): boolean => status === 'failed' || status === 'error'

/** Takes all the verdicts on one script. Their paths start at `cwd`. */
export function report(
  run: vscode.TestRun,
  item: vscode.TestItem,
  verdicts: Verdict[],
  cwd: string,
): void {
  const titled = ({ ran }: Verdict, text: string): string =>
    verdicts.length > 1 && ran ? `With ${ran}: ${text}` : text
  for (const verdict of verdicts) {
    const text = `${item.label} ${verdict.status}. ${titled(verdict, verdict.details)}\n`
    run.appendOutput(text.replaceAll('\n', '\r\n'), undefined, item)
  }
  const ms = verdicts.reduce((sum, verdict) => sum + verdict.ms, 0)
  const failures = verdicts.filter(isFailure)
  const messages = failures.flatMap((verdict) =>
    messagesOf(verdict, item, cwd).map((message) =>
      Object.assign(message, { message: titled(verdict, message.message as string) }),
    ),
  )
  if (failures.some(({ status }) => status === 'failed')) run.failed(item, messages, ms)
  else if (failures.length > 0) run.errored(item, messages, ms)
  else if (verdicts.some(({ status }) => status === 'passed')) run.passed(item, ms)
  else run.skipped(item)
}

function messagesOf(verdict: Verdict, item: vscode.TestItem, cwd: string): vscode.TestMessage[] {
  const { mismatch, message, notes, details, diagnostics } = verdict
  const script = new vscode.Location(item.uri as vscode.Uri, new vscode.Position(0, 0))
  const placed = (shown: vscode.TestMessage, at?: vscode.Location): vscode.TestMessage =>
    Object.assign(shown, { location: at ?? script })
  if (mismatch) {
    const [expected, actual] = [sideOf(mismatch, 'expected'), sideOf(mismatch, 'actual')]
    const diff = vscode.TestMessage.diff([message, ...notes].join('\n'), expected, actual)
    return [placed(diff, cellOf(mismatch, dirname(script.uri.fsPath)))]
  }
  const errors = diagnostics.filter(({ severity }) => severity === 'error')
  if (errors.length === 0) return [placed(new vscode.TestMessage(details))]
  return errors.map(({ file, line, column, message, remedy }) => {
    const [path, at] = [resolve(cwd, file), new vscode.Position(line - 1, column - 1)]
    const place = existsSync(path) ? new vscode.Location(vscode.Uri.file(path), at) : undefined
    const text = `${place ? '' : `${file}: `}${remedy ? `${message}. ${remedy}` : message}`
    return placed(new vscode.TestMessage(text), place)
  })
}

/** The cells that differ, by name, and then the whole row. */
function sideOf(mismatch: Mismatch, side: 'expected' | 'actual'): string {
  const cells = mismatch.cells.map((cell) => `${cell.column} = ${cell[side]}\n`)
  return cells.join('') + (mismatch[side] ?? '(no such line)')
}

/** In the comparison file, the first character that differs. */
function cellOf(
  { file, line, expected = '', actual = '' }: Mismatch,
  folder: string,
): vscode.Location | undefined {
  const path = resolve(folder, file)
  const column = [...expected].findIndex((own, index) => own !== '*' && own !== actual[index])
  const at = new vscode.Position(line - 1, Math.max(column, 0))
  return existsSync(path) ? new vscode.Location(vscode.Uri.file(path), at) : undefined
}
