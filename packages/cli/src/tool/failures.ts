import { constants } from 'node:os'
import { stripVTControlCharacters } from 'node:util'
import type { ToolFailure, ToolKind } from '@nandpack/check'
import { counted, printable } from '@nandpack/core'
import { type Ending, MAX_OUTPUT_BYTES } from './launch.ts'

const LINES_AT_EACH_END = 8
const WIDTH = 200
/** A shell reports a signal as this plus its number. */
const SIGNAL_BASE = 128

/** What tools and their languages say when they are given the wrong kind of path. */
const ABOUT_THE_PATH =
  /usage|(is|not) a (valid )?(directory|folder|file)|no such file|E(NOENT|ISDIR|NOTDIR)|FileNotFound|(cannot|can't|could not|unable to) (open|find|read)|extension|does not exist/i

/** What they say when a file of their own is not there. */
const ABOUT_A_MISSING_FILE =
  /no such file|ENOENT|not.?found|no module|NoClassDef|(cannot|can't|could not|unable to) (open|find|load|locate|resolve)|does not exist/i

export interface Failure extends ToolFailure {
  /** Of a tool's failures under several conventions, the highest is likeliest to be its own fault. */
  relevance: number
  missesFile: boolean
}

interface Circumstances {
  kind: ToolKind
  seconds: number
  /** The file that it should have written, if it is missing. */
  missing?: string
  withRealPaths(text: string): string
}

export function failureOf(ending: Ending, circumstances: Circumstances): Failure | undefined {
  const found = causeOf(ending, circumstances)
  if (!found) return undefined
  const [mistake, what] = found
  const said = circumstances.withRealPaths(bothEnds(ending.stderr.trim() || ending.stdout.trim()))
  const message = `Your ${circumstances.kind} ${what}.${said && ` It said:\n${said}`}`
  const relevance = ABOUT_THE_PATH.test(said) ? 0 : mistake === 'tool-silent' ? 1 : 2
  return { mistake, message, relevance, missesFile: ABOUT_A_MISSING_FILE.test(said) }
}

function causeOf(
  { stopped, status }: Ending,
  { seconds, missing }: Circumstances,
): [ToolFailure['mistake'], string] | undefined {
  if (stopped === 'hung') {
    const what = `was still running after ${counted(seconds, 'second')}, and was ended`
    return ['tool-hung', `${what}. If it is only slow, raise --timeout`]
  }
  if (stopped === 'flooded') {
    return ['tool-flooded', `put out more than ${MAX_OUTPUT_BYTES / 2 ** 20} MB, and was ended`]
  }
  if (status === 0) return missing ? ['tool-silent', `wrote no ${missing}`] : undefined
  const signal = Object.entries(constants.signals).find(([, id]) => id + SIGNAL_BASE === status)
  const cause = signal?.[0] ?? (typeof status === 'number' ? `exit status ${status}` : status)
  return ['tool-crashed', `failed with ${cause}`]
}

/** Java names an error first and Python last, so a long text keeps its start and its end. */
function bothEnds(text: string): string {
  const reach = 2 * LINES_AT_EACH_END * WIDTH
  const ends = text.length > 2 * reach ? `${text.slice(0, reach)}\n${text.slice(-reach)}` : text
  const lines = stripVTControlCharacters(ends).split(/\r?\n/)
  const extra = lines.length - 2 * LINES_AT_EACH_END
  if (extra > 1) lines.splice(LINES_AT_EACH_END, extra, '…')
  return lines.map((line) => printable(line.slice(0, 2 * WIDTH))).join('\n')
}
