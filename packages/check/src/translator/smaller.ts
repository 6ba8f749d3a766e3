import { withoutRuns } from '../tool/shrink.ts'
import type { Files } from '../tool/tool.ts'
import type { CheckResult } from '../translation/result.ts'
import { cuts, type Line, simpler, toFiles } from './cuts.ts'
import { isSound } from './sound.ts'

/** How many commands before the one at fault to try keeping, for its operands. */
const MOST_KEPT = 8

/** Sound programs that are smaller, the boldest cut first. Each costs a run of the tool. */
export function* smallerPrograms(files: Files, culprit: CheckResult['command']): Generator<Files> {
  const lines = Object.entries(files).flatMap(([file, text]) =>
    text
      .replace(/\n$/, '')
      .split('\n')
      .map((text) => ({ file, text })),
  )
  const at = lines.findIndex(({ file }) => file === culprit?.file) + (culprit?.line ?? 0) - 1
  const seen = new Set([JSON.stringify(toFiles(lines))])
  for (const candidate of candidates(lines, culprit ? at : undefined)) {
    const smaller = toFiles(candidate)
    const key = JSON.stringify(smaller)
    // Only that file tells the runner to give the tool a folder, and so to ask for a bootstrap.
    const keepsEntry = !('Sys.vm' in files) || smaller['Sys.vm']?.includes('function Sys.init')
    const hasCode = candidate.some(({ text }) => /^\s*(?!label)[a-z]/.test(text))
    if (!seen.has(key) && keepsEntry && hasCode && isSound(smaller)) yield smaller
    seen.add(key)
  }
}

function* candidates(lines: Line[], culprit: number | undefined): Generator<Line[]> {
  const isFunction = ({ text }: Line): boolean => text.startsWith('function ')
  if (!lines.some(isFunction)) {
    for (let kept = 0; culprit !== undefined && kept <= Math.min(culprit, MOST_KEPT); kept++) {
      yield lines.slice(culprit - kept, culprit + 1)
    }
    if (culprit !== undefined) yield lines.slice(0, culprit + 1)
    else yield* withoutRuns(lines)
  }
  yield* withoutFunctions(lines)
  // Every cut of the longest kind comes before any of the next.
  const all = lines.flatMap((_, start) => cuts(lines, start).map((length) => ({ start, length })))
  for (const { start, length } of all.sort((a, b) => b.length - a.length)) {
    if (culprit === undefined || culprit < start || culprit >= start + length) {
      yield lines.toSpliced(start, length)
    }
  }
}

/** The program without each function in turn, and with a constant for each call of it. */
function* withoutFunctions(lines: Line[]): Generator<Line[]> {
  for (const [start, { text }] of [...lines.entries()].reverse()) {
    if (!text.startsWith('function ')) continue
    const call = `call ${text.split(' ')[1]} `
    yield lines
      .toSpliced(start, cuts(lines, start)[0])
      .flatMap(({ file, text }) =>
        (text.startsWith(call) ? simpler(text)[0] : [text]).map((text) => ({ file, text })),
      )
  }
}
