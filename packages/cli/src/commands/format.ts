import {
  accessSync,
  chmodSync,
  constants,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, join } from 'node:path'
import { findPrograms, isFolder, realPathOf, statOf } from '@nandpack/builder'
import { isProgramFile } from '@nandpack/compiler'
import { byCodePoint, CompileError, counted, extensionOf, quote } from '@nandpack/core'
import { formatFile } from '@nandpack/language'
import { attempt, diagnosticRecords, printDiagnostics } from '../diagnostics.ts'
import { Refusal, UsageError } from '../errors.ts'
import type { Invocation } from '../invocation.ts'
import { changing, replaceFile } from '../output.ts'
import { requirePaths } from '../programs.ts'
import { decodeReversibly } from '../reversible-text.ts'
import { print, printJson, shortPath, showPath } from '../terminal.ts'

type Status = 'unchanged' | 'changed' | 'error'

const isJack = (name: string): boolean => isProgramFile(name) && extensionOf(name) === '.jack'

export default function format({ paths, flags }: Invocation): boolean {
  requirePaths(paths)
  const other = paths.find((path) => !isFolder(path) && !isJack(basename(path)))
  if (other !== undefined) {
    throw new UsageError(`Expected a folder or a .jack file, not ${quote(other)}`)
  }
  const found = paths.flatMap((path) => findPrograms(path, isJack)).flatMap(jackFilesAt)
  const files = [...new Map(found.map((file) => [realPathOf(file), file])).values()]
  if (files.length === 0) {
    throw new Refusal(`There is no .jack file at or below ${paths.map(showPath).join(', ')}`)
  }

  const counts = { unchanged: 0, changed: 0, error: 0 }
  for (const file of files) {
    const result = attempt(() => changing(file, () => formatInPlace(file, !flags.check)))
    const [status, diagnostics] =
      result instanceof CompileError ? (['error', result.diagnostics] as const) : [result, []]
    counts[status]++
    printDiagnostics(diagnostics)
    if (flags.json) {
      printJson({ file: shortPath(file), status, diagnostics: diagnosticRecords(diagnostics, '.') })
    } else if (status === 'changed') print(showPath(file))
  }
  const parts = [
    counts.changed > 0 && `${counts.changed} ${flags.check ? 'to format' : 'formatted'}`,
    counts.unchanged > 0 && `${counts.unchanged} already formatted`,
    counts.error > 0 && `${counts.error} left alone`,
  ]
  if (!flags.json) print(`${counted(files.length, 'file')}: ${parts.filter(Boolean).join(', ')}`)
  return counts.error === 0 && !(flags.check && counts.changed > 0)
}

function jackFilesAt(place: string): string[] {
  if (!isFolder(place)) return [place]
  return changing(place, () => readdirSync(place))
    .filter(isJack)
    .sort(byCodePoint)
    .map((name) => join(place, name))
    .filter((path) => statOf(path)?.isFile())
}

function formatInPlace(file: string, mayWrite: boolean): Status {
  const { text, encode } = decodeReversibly(readFileSync(file))
  const formatted = formatFile(file, text)
  if (typeof formatted !== 'string') throw new CompileError(formatted)
  if (formatted === text) return 'unchanged'
  if (mayWrite) rewrite(realPathOf(file), encode(formatted))
  return 'changed'
}

/** A new file in the old one's place is never half written, but has no other name or owner. */
function rewrite(path: string, bytes: Buffer): void {
  const { mode, nlink, uid } = statSync(path)
  accessSync(path, constants.W_OK)
  if (nlink > 1 || uid !== (process.getuid?.() ?? uid)) {
    writeFileSync(path, bytes)
    return
  }
  replaceFile(path, bytes)
  chmodSync(path, mode)
}
