import { classUnderTest } from '@nandpack/compiler'
import type { Options } from '@nandpack/core'
import { formatScriptResult, runScript } from '@nandpack/scripts'
import { JUDGES } from '../judges.ts'
import { CONTRACTS } from '../os/contracts/index.ts'
import { judgeClass, OS_CLASSES } from '../os/judge-os.ts'
import type { UserProgram, Verdict } from '../tool/judge.ts'
import { strictly } from '../tool/strict.ts'
import type { Tool, ToolKind, ToolResult } from '../tool/tool.ts'
import { placeCommand } from './command.ts'
import { Gatherer, isTestFile } from './gather-work.ts'
import { findOsClass } from './own-os.ts'
import { givenFile, type ScriptTest, type TestFolder } from './script-tests.ts'
import { nameOf, type Submission, Unusable } from './submission.ts'

export interface ToolTest {
  kind: ToolKind
  command: string
  /** With none, the judge's own suite. */
  programs: UserProgram[]
}

/** All that a class is graded on. It is plain data, so it can be sent to another process. */
export interface Assignment {
  folders: TestFolder[]
  scripts: ScriptTest[]
  tools: ToolTest[]
  /** Where in a submission the OS classes are expected, if they are to be judged. */
  osFolder?: string
  options: Options
  fromSources: boolean
}

/** One test, worth one point. */
export interface Result {
  test: string
  passed: boolean
  mistake: string | null
  message: string
  /** The student's file that ran, or that `line` is in. */
  file?: string
  line?: number | null
  /** Where the student has several files of the name: which was taken. */
  note?: string
}

/** One line of `grade --json`. */
export interface Grade {
  student: string
  passed: number
  total: number
  results: Result[]
}

/** Starts a tool's command in a folder of the submission. */
export type OpenTool = (kind: ToolKind, command: string, folder: string) => Tool & { close(): void }

/** After so many waits for the time limit, a tool is not started again. */
const MOST_HANGS = 3

/** The names of the tests. They are the same for every student, whatever is handed in. */
export async function testsOf(assignment: Assignment): Promise<string[]> {
  const silent: Tool = {
    parallel: 1,
    run: async () => ({ failure: { mistake: 'tool-silent', message: '' } }),
  }
  const tools = assignment.tools.map((test) => judgeTool(test, silent, assignment))
  return [
    ...assignment.scripts.map(({ name }) => name),
    ...(await Promise.all(tools)).flat().map(({ test }) => test),
    ...osClassesOf(assignment).flatMap(functionsOf),
  ]
}

/** Gives each test its result. One that has none fails with `fallback`. */
export function gradeOf(
  student: string,
  tests: string[],
  results: Result[],
  fallback: string,
): Grade {
  const byTest = new Map(results.map((result) => [result.test, result]))
  const all = tests.map(
    (test) => byTest.get(test) ?? { test, passed: false, mistake: 'not-run', message: fallback },
  )
  return {
    student,
    passed: all.filter(({ passed }) => passed).length,
    total: all.length,
    results: all,
  }
}

export async function* resultsOn(
  submission: Submission,
  assignment: Assignment,
  openTool: OpenTool,
): AsyncGenerator<Result[]> {
  yield assignment.scripts.flatMap((test) =>
    unlessUnusable([test.name], () => [runTest(submission, test, assignment)]),
  )
  for (const name of osClassesOf(assignment)) {
    yield unlessUnusable(functionsOf(name), () => {
      const { classes, path, note } = findOsClass(
        submission,
        name,
        assignment.osFolder || `${name}Test`,
      )
      return [...judgeClass(name, classes, true, assignment.options)].map((verdict) => {
        const result = resultOf(verdict, note)
        return {
          ...result,
          file: path.slice(0, -nameOf(path).length) + (verdict.file ?? nameOf(path)),
        }
      })
    })
  }
  for (const test of assignment.tools) {
    let tool: ReturnType<OpenTool> | undefined
    try {
      const { folder, command } = placeCommand(test.command, submission)
      tool = openTool(test.kind, command, folder)
      yield await judgeTool(
        test,
        givingUp(assignment.options.strict ? strictly(tool) : tool),
        assignment,
      )
    } catch (thrown) {
      if (!(thrown instanceof Unusable)) throw thrown
      yield refused(
        await testsOf({ ...assignment, scripts: [], osFolder: undefined, tools: [test] }),
        thrown,
      )
    } finally {
      tool?.close()
    }
  }
}

const refused = (tests: string[], { mistake, message }: Unusable): Result[] =>
  tests.map((test) => ({ test, passed: false, mistake, message }))

function unlessUnusable(tests: string[], run: () => Result[]): Result[] {
  try {
    return run()
  } catch (thrown) {
    if (thrown instanceof Unusable) return refused(tests, thrown)
    throw thrown
  }
}

function resultOf(
  { program, passed, mistake, message, file, line }: Verdict,
  note?: string,
): Result {
  return { test: program, passed, mistake, message, file, line, note }
}

function runTest(submission: Submission, test: ScriptTest, assignment: Assignment): Result {
  const { scripts, options, fromSources, folders } = assignment
  const { files, taken, prebuilt } = new Gatherer(submission, test, scripts).gather(fromSources)
  const result = runScript({ name: test.folder.name, files, options }, test.script, {
    prebuilt,
    fromSources: !prebuilt,
    readFile: (path) =>
      isTestFile(path) || test.work.kind === 'chips'
        ? givenFile(folders, test.folder, path)
        : files[nameOf(path)],
    readFolder: () => files,
  })
  const { passed, status } = result
  return {
    test: test.name,
    passed,
    mistake: passed ? null : `script-${status}`,
    message: formatScriptResult(result),
    file: taken[0]?.path,
    note: taken.find(({ note }) => note)?.note,
  }
}

/** All eight, unless the tests have folders such as `MathTest` for only some. */
function osClassesOf({ osFolder, folders }: Assignment): string[] {
  if (osFolder === undefined) return []
  const tested = folders.flatMap(({ name, files }) => classUnderTest(name, files) ?? [])
  return OS_CLASSES.filter((name) => tested.length === 0 || tested.includes(name))
}

const functionsOf = (name: string): string[] =>
  Object.keys(CONTRACTS[name]).map((member) => `${name}.${member}`)

async function judgeTool({ kind, programs }: ToolTest, tool: Tool, assignment: Assignment) {
  const judge = await JUDGES[kind]()
  const request = { programs: programs.length > 0 ? programs : undefined, exhaustive: true }
  const prefix = assignment.tools.length > 1 ? `${kind}: ` : ''
  const results: Result[] = []
  for await (const verdict of judge(tool, request)) {
    results.push(resultOf({ ...verdict, program: prefix + verdict.program }))
  }
  return results
}

function givingUp(tool: Tool): Tool {
  let hangs = 0
  const message = `The tool has hung ${MOST_HANGS} times already, and was not run again`
  return {
    parallel: tool.parallel,
    async run(input): Promise<ToolResult> {
      if (hangs >= MOST_HANGS) return { failure: { mistake: 'tool-hung', message } }
      const result = await tool.run(input)
      if (result.failure?.mistake === 'tool-hung') hangs++
      return result
    },
  }
}
