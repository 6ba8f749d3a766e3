import type { Files, Tool, ToolInput } from './tool.ts'

/** Lines to show under a verdict. */
export interface Excerpt {
  /** Such as `Main.vm`, or `Your Main.asm`. */
  title: string
  text: string
  /** The line of `text` to mark. A long text is shown only around it. */
  line?: number
  /** How many lines to show then on each side, if not the usual few. */
  context?: { above: number; below: number }
}

/** What is wrong with one program. */
export interface Fault {
  /** Stable: docs/check.md lists them. */
  mistake: string
  message: string
  /** The file that `line` is in: one of the program's, or one that the tool wrote. */
  file?: string
  line?: number | null
  excerpts?: Excerpt[]
}

/** One line of `check --json`. */
export interface Verdict {
  /** Unique within a check, and the same in the next one. */
  program: string
  passed: boolean
  mistake: string | null
  message: string
  line: number | null
  file?: string
  /** What this program tests, such as `push constant`: listed as working if it passed. */
  feature?: string
  /** Shown after the summary: where the check stopped and why, or advice that fails nothing. */
  note?: string
  excerpts?: Excerpt[]
}

export interface JudgeRequest {
  /** The user's programs, with every file of their folders. With none, the judge uses its own. */
  programs?: UserProgram[]
  /** The `program` that failed last time, which is tried before the others. */
  first?: string
  /** For grading: go on after a failure, so that every program gets a verdict, and shrink none. */
  exhaustive?: boolean
  /** For an OS: refuse what the course's compiler refuses. A tool is wrapped by `strictly`. */
  strict?: boolean
}

export interface UserProgram extends ToolInput {
  /** Its path as the user knows it, which becomes the verdict's `program`. */
  path: string
}

/** Gives each verdict as soon as it is known. `Work` is what is judged. */
export type Judge<Work> = (work: Work, request: JudgeRequest) => AsyncIterable<Verdict>

export type ToolJudge = Judge<Tool>

/** Judges OS classes, given as their `.jack` or `.vm` files. */
export type OsJudge = Judge<Files>

export function passed(program: string, message: string, feature?: string): Verdict {
  return { program, passed: true, mistake: null, message, line: null, feature }
}

export function failed(program: string, fault: Fault, feature?: string): Verdict {
  const { mistake, message, line = null, file, excerpts } = fault
  return { program, passed: false, mistake, message, line, file, feature, excerpts }
}
