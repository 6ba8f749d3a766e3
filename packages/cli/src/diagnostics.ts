import { isAbsolute, resolve } from 'node:path'
import { isListed } from '@nandpack/builder'
import { CompileError, cutShort, type Diagnostic, formatDiagnostic, isError } from '@nandpack/core'
import { Refusal } from './errors.ts'
import { errorColors, printError, shortPath } from './terminal.ts'

/** Errors first. Files are named from the working folder, so that editors can follow them. */
export function printDiagnostics(diagnostics: Diagnostic[], folder = '.'): void {
  const sorted = diagnostics.toSorted((a, b) => Number(isError(b)) - Number(isError(a)))
  const { shown, rest } = cutShort(sorted)
  for (const diagnostic of shown) {
    printError(`${highlight(located(diagnostic, folder))}\n`)
  }
  for (const line of rest) printError(`${line}\n`)
}

/** For `--json`: all of them, with files named as `printDiagnostics` names them. */
export function diagnosticRecords(diagnostics: Diagnostic[], folder: string): object[] {
  return diagnostics.map((diagnostic) => {
    const { frame, ...record } = located(diagnostic, folder)
    return record
  })
}

/** Prints what the user can mend. Anything else is a fault of ours, and is thrown on. */
export function printFailure(error: unknown): void {
  if (error instanceof CompileError) printDiagnostics(error.diagnostics)
  else if (error instanceof Refusal) printError(`${errorColors.red('error:')} ${error.message}`)
  else throw error
}

/** Some names, such as that of a bundled OS class, are no file of the user's and stay as they are. */
function located(diagnostic: Diagnostic, folder: string): Diagnostic {
  const path = resolve(folder, diagnostic.file)
  return isAbsolute(diagnostic.file) || isListed(path)
    ? { ...diagnostic, file: shortPath(path) }
    : diagnostic
}

function highlight(diagnostic: Diagnostic): string {
  const { bold, dim, red, yellow } = errorColors
  const paint = isError(diagnostic) ? red : yellow
  const frame = diagnostic.frame.replace(/^>|(?<=^ +\|\s+)\^+$/gm, (marker) => paint(marker))
  return formatDiagnostic({ ...diagnostic, frame })
    .replace(` ${diagnostic.severity}:`, (label) => bold(paint(label)))
    .replace(`[${diagnostic.code}]`, (code) => dim(code))
}

/** The step's result, or the user's mistake that stopped it. */
export function attempt<Result>(step: () => Result): Result | CompileError {
  try {
    return step()
  } catch (error) {
    if (error instanceof CompileError) return error
    throw error
  }
}

/** Runs a step on a folder's files, and ends the command with their errors if it fails. */
export function withinFolder<Result>(folder: string, step: () => Result): Result {
  const result = attempt(step)
  if (!(result instanceof CompileError)) return result
  throw new CompileError(result.diagnostics.map((diagnostic) => located(diagnostic, folder)))
}

/** Those that no earlier script or chip of the folder has had. */
export function newDiagnostics(
  { diagnostics }: { diagnostics: Diagnostic[] },
  seen: Set<string>,
): Diagnostic[] {
  return diagnostics.filter(({ file, line, column, message }) => {
    const key = JSON.stringify([file, line, column, message])
    return !seen.has(key) && seen.add(key)
  })
}
