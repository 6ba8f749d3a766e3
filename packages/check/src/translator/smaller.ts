import { ENTRY } from '@nandpack/core'
import { withoutRuns } from '../tool/shrink.ts'
import type { Files } from '../tool/tool.ts'
import type { CheckResult } from '../translation/result.ts'
import { cuts, type Line, toFiles } from './cuts.ts'
import { isSound } from './sound.ts'

/** How many commands before the one at fault to try keeping, for its operands. */
const MOST_KEPT = 8

const isFunction = ({ text }: Line): boolean => text.startsWith('function ')
const isEntry = ({ text }: Line): boolean => text.startsWith(`function ${ENTRY} `)
const nameIn = ({ text }: Line): string => text.split(' ')[1]
const inFile = (file: string, ...texts: string[]): Line[] => texts.map((text) => ({ file, text }))

/** Sound programs that are smaller, the boldest cut first. Each costs a run of the tool. */
export function* smallerPrograms(files: Files, culprit: CheckResult['command']): Generator<Files> {
  const lines = Object.entries(files).flatMap(([file, text]) =>
    inFile(file, ...text.replace(/\n$/, '').split('\n')),
  )
  const at = lines.findIndex(({ file }) => file === culprit?.file) + (culprit?.line ?? 0) - 1
  const seen = new Set<string>()
  for (const cut of candidates(lines, culprit ? at : undefined)) {
    const candidate = withoutUncalled(cut)
    const smaller = toFiles(candidate)
    const key = JSON.stringify(smaller)
    // That file tells the runner to give the tool a folder, and so to ask for a bootstrap.
    const keepsEntry = !('Sys.vm' in smaller) || candidate.some(isEntry)
    const hasCode = candidate.some(({ text }) => /^\s*(?!label)[a-z]/.test(text))
    const isNew = candidate.length < lines.length && !seen.has(key)
    if (isNew && keepsEntry && hasCode && isSound(smaller)) yield smaller
    seen.add(key)
  }
}

function* candidates(lines: Line[], culprit: number | undefined): Generator<Line[]> {
  if (culprit !== undefined) yield* around(lines, culprit)
  else if (!lines.some(isFunction)) yield* withoutRuns(lines)
  yield* withoutFunctions(lines)
  // Every cut of the longest kind comes before any of the next.
  const all = lines.flatMap((_, start) => cuts(lines, start).map((length) => ({ start, length })))
  for (const { start, length } of all.sort((a, b) => b.length - a.length)) {
    if (culprit === undefined || culprit < start || culprit >= start + length) {
      yield lines.toSpliced(start, length)
    }
  }
}

/** The command at fault and the few before it: alone, then as `Sys.init`, then in their function. */
function* around(lines: Line[], culprit: number): Generator<Line[]> {
  const { file, text } = lines[culprit]
  const start = lines.slice(0, culprit + 1).findLastIndex(isFunction)
  // A jump needs somewhere to go, and something to skip.
  const landing = text.includes('goto ') ? ['push constant 1', `label ${text.split(' ')[1]}`] : []
  const texts = (part: Line[]): string[] => part.map(({ text }) => text)
  const windows = Array.from({ length: Math.min(culprit - start, MOST_KEPT + 1) }, (_, kept) => [
    ...texts(lines.slice(culprit - kept, culprit + 1)),
    ...landing,
  ])
  const apart = file === 'Sys.vm' ? 'Main.vm' : file
  for (const window of windows) yield inFile(apart, ...window)
  if (start < 0) {
    yield lines.slice(0, culprit + 1)
    return
  }

  const [length] = cuts(lines, start)
  const body = texts(lines.slice(start, start + length))
  const heading = body[0].replace('function Sys.', 'function Main.')
  const ending = text === 'return' ? [] : ['push constant 0', 'return']
  for (const window of windows) yield inFile(apart, heading, ...window, ...ending)
  yield inFile(apart, heading, ...body.slice(1))

  const halt = ['label HALT', 'goto HALT']
  const entry = lines.findIndex(isEntry)
  if (entry < 0) return
  const newEntry = body[0].replace(nameIn(lines[start]), ENTRY)
  for (const window of windows) {
    const pointers = ['this', 'that'].flatMap((segment, index) =>
      window.some((text) => text.includes(` ${segment} `))
        ? ['push constant 3000', `pop pointer ${index}`]
        : [],
    )
    const commands = inFile('Sys.vm', newEntry, ...pointers, ...window, ...halt)
    yield lines.toSpliced(entry, cuts(lines, entry)[0], ...commands)
  }
  for (const kept of [...windows, [...body.slice(1, culprit + 1 - start), ...landing]]) {
    const rest = inFile(file, ...kept, ...(start === entry ? halt : ending))
    yield lines.toSpliced(start + 1, length - 1, ...rest)
  }
}

/** Without the functions that no chain of calls from `Sys.init` reaches. */
function withoutUncalled(lines: Line[]): Line[] {
  if (!lines.some(isEntry)) return lines
  let owner = ''
  const owners = lines.map((line) => {
    if (isFunction(line)) owner = nameIn(line)
    return owner
  })
  const reached = new Set([ENTRY])
  for (const caller of reached) {
    for (const [at, line] of lines.entries()) {
      if (owners[at] === caller && line.text.startsWith('call ')) reached.add(nameIn(line))
    }
  }
  return lines.filter((_, at) => reached.has(owners[at]))
}

/** Commands that leave the stack as deep as a call does. */
function inPlaceOf(call: string): string[] {
  const count = Number(call.split(' ')[2])
  return count ? Array(count - 1).fill('add') : ['push constant 0']
}

/** The program without each function in turn, and with a constant for each call of it. */
function* withoutFunctions(lines: Line[]): Generator<Line[]> {
  for (const [start, line] of [...lines.entries()].reverse()) {
    if (!isFunction(line)) continue
    const call = `call ${nameIn(line)} `
    yield lines
      .toSpliced(start, cuts(lines, start)[0])
      .flatMap(({ file, text }) =>
        inFile(file, ...(text.startsWith(call) ? inPlaceOf(text) : [text])),
      )
  }
}
