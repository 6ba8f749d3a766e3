import { codeFrame, sourceFile } from '@nandpack/core'
import { formatCommand } from '@nandpack/vm'
import { lineAt } from './assembly.ts'
import type { Finding, Mistake } from './finding.ts'
import type { Runs } from './runs.ts'

export interface CheckResult {
  passed: boolean
  message: string
  mistake: Mistake | null
  /** The VM function in which it goes wrong. */
  function: string | null
  /** The instruction most to blame: its ROM address, and its line in the assembly. */
  address: number | null
  line: number | null
  /** The VM command that is translated wrongly. */
  command: { text: string; file: string; line: number } | null
  /** The first and last line of that command's assembly, where they are known. */
  lines: [first: number, last: number] | null
  /** Those lines with `line` marked, ready to show. */
  excerpt: string | null
  /** False where `command` is a guess, or `line` is only where the mistake shows. */
  certain: boolean
  /** The entries, returns and end at which the two agreed. */
  compared: number
}

/** The most lines of one command to show on each side of the one to blame. */
const MOST_CONTEXT = 20

/** How much to show around `line` for all of a command, unless it is in a routine that they share. */
export function contextOf(
  line: number,
  lines: CheckResult['lines'] | undefined,
): { above: number; below: number } | undefined {
  if (!lines || line < lines[0] || line > lines[1]) return undefined
  return {
    above: Math.min(line - lines[0], MOST_CONTEXT),
    below: Math.min(lines[1] - line, MOST_CONTEXT),
  }
}

export function passing(message: string, compared: number): CheckResult {
  const place = { function: null, address: null, line: null, command: null, lines: null }
  return { passed: true, message, mistake: null, ...place, excerpt: null, certain: true, compared }
}

export function failure(finding: Finding, runs: Runs, text: string, compared: number): CheckResult {
  const { assembly, reference } = runs
  const { mistake, message, instruction, range, address } = finding
  const line = address === undefined ? undefined : lineAt(assembly, address)
  const command = instruction?.command && {
    text: formatCommand(instruction.command),
    file: reference.fileOf(instruction),
    line: instruction.command.line,
  }
  const lines = range && linesOf(runs, range)
  const excerpt = line
    ? codeFrame(sourceFile('', text), { line, column: 1 }, contextOf(line, lines))
    : undefined
  return {
    passed: false,
    message,
    mistake,
    function: finding.function ?? null,
    address: address ?? null,
    line: line ?? null,
    command: command ?? null,
    lines: lines ?? null,
    excerpt: excerpt ?? null,
    certain: finding.isCause ?? false,
    compared,
  }
}

/** From the first instruction, or a comment just above it, to the last. */
function linesOf(
  { assembly }: Runs,
  [start, end]: [number, number | undefined],
): [number, number] | undefined {
  const [first, last] = [lineAt(assembly, start), lineAt(assembly, (end ?? 0) - 1)]
  if (!first || !last || last < first) return undefined
  return [/^\s*\/\//.test(assembly.lines[first - 2] ?? '') ? first - 1 : first, last]
}
