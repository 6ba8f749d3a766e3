import { readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { isFolder, isSkippedFolder, realPathOf } from '@nandpack/builder'
import { formatCsv, formatGradescope, type Grade, gradeOf, testsOf } from '@nandpack/check/grade'
import { byCodePoint, counted, printable, quote } from '@nandpack/core'
import { Refusal, UsageError } from '../errors.ts'
import { readAssignment } from '../grade/assignment.ts'
import { formatRow } from '../grade/table.ts'
import { serveJobs, WORKER_VARIABLE } from '../grade/worker.ts'
import { gradeFolders } from '../grade/workers.ts'
import type { Flags, Invocation } from '../invocation.ts'
import { formatJunit, type Suite } from '../junit.ts'
import { requireOutput, writeOutput } from '../output.ts'
import { isWithin, requirePaths } from '../programs.ts'
import { stopwatch } from '../stopwatch.ts'
import { colors, print, printError, printJson, showPath, showProgress } from '../terminal.ts'
import { secondsOf } from '../tool/runner.ts'
import { duration } from '../wording.ts'

/** Succeeds once every student has a score, whatever the scores are. */
export default async function grade(invocation: Invocation): Promise<boolean> {
  if (process.send && process.env[WORKER_VARIABLE]) {
    serveJobs()
    return true
  }
  const { paths, flags } = invocation
  const elapsed = stopwatch()
  const students = studentsIn(paths[0], flags.tests)
  const seconds = secondsOf(flags.timeout)
  requireOutput('--csv', flags.csv, '.csv')
  requireOutput('--junit', flags.junit, '.xml')
  requireOutput('--gradescope', flags.gradescope, '.json')
  const { assignment, leftOut } = readAssignment(invocation)
  for (const line of describeLeftOut(leftOut)) printError(line)
  const tests = await testsOf(assignment)

  const width = students.reduce((most, { length }) => Math.max(most, length), 0)
  const grades: Grade[] = []
  let [done, printed] = [0, 0]
  const folders = students.map((student) => resolve(paths[0], student))
  showProgress(`[0/${students.length}] graded`)
  await gradeFolders(folders, assignment, seconds, (index, { results, failure }) => {
    grades[index] = gradeOf(students[index], tests, results, failure ?? 'It was not reached')
    for (; grades[printed]; printed++) {
      if (flags.json) printJson(grades[printed])
      else print(formatRow(grades[printed], width))
    }
    showProgress(`[${++done}/${students.length}] graded`)
  })

  writeReports(grades, tests, flags, elapsed())
  const full = grades.filter(({ passed, total }) => passed === total).length
  const summary = `${counted(grades.length, 'student')}, ${counted(tests.length, 'test')}: ${full} passed all`
  if (flags.json) printError(`${summary} (${duration(elapsed())})`)
  else print(`\n${summary} ${colors.dim(`(${duration(elapsed())})`)}`)
  return true
}

function studentsIn(folder: string, tests: string | undefined): string[] {
  requirePaths([folder])
  if (!isFolder(folder))
    throw new UsageError(`Expected a folder of submissions, not ${quote(folder)}`)
  const realTests = tests === undefined ? undefined : realPathOf(resolve(tests))
  if (realTests && isWithin(realTests, realPathOf(resolve(folder)))) {
    throw new UsageError(
      'The submissions lie within --tests, where their files would count as tests',
    )
  }
  const students: string[] = []
  for (const name of readdirSync(folder).sort(byCodePoint)) {
    const path = join(folder, name)
    // macOS adds `__MACOSX` to a zip file.
    if (isSkippedFolder(name) || name === '__MACOSX' || realPathOf(resolve(path)) === realTests)
      continue
    // A name that is not UTF-8 cannot be opened, and its owner must still get a row.
    if (isFolder(path) || name.includes('\uFFFD')) students.push(name)
    else if (/\.(zip|tgz|gz|tar|7z|rar)$/i.test(name)) {
      printError(`${showPath(resolve(path))} is not graded: unpack it into a folder.`)
    }
  }
  if (students.length > 0) return students
  throw new Refusal(`There is no folder in ${showPath(resolve(folder))}. Each student needs one.`)
}

function describeLeftOut(leftOut: [name: string, reason: string][]): string[] {
  return [...new Set(leftOut.map(([, reason]) => reason))].map((reason) => {
    const [[first], ...rest] = leftOut.filter(([, why]) => why === reason)
    const others =
      rest.length > 0 ? ` The same goes for ${counted(rest.length, 'more script')}.` : ''
    return `${printable(first)} is not counted: ${reason}.${others}`
  })
}

function writeReports(grades: Grade[], tests: string[], flags: Flags, ms: number): void {
  if (flags.csv) writeOutput(flags.csv, formatCsv(grades, tests))
  if (flags.junit) writeOutput(flags.junit, formatJunit(grades.map(suiteOf)))
  if (flags.gradescope) writeOutput(flags.gradescope, formatGradescope(grades, ms / 1000))
}

const suiteOf = ({ student, results }: Grade): Suite => ({
  name: student,
  cases: results.map(({ test, passed, message }) => ({
    title: test,
    status: passed ? 'passed' : 'failed',
    message: message.split('\n')[0],
    details: message,
    ms: 0,
  })),
})
