/** What this parser reads and the course's VM emulator does not. */
import { notInCourse, type Reporter, rangeOf } from '@nandpack/core'
import type { Command } from './command.ts'
import type { Line } from './scan.ts'

/** `content` is the text of a line that holds `command`, with its block comments blanked. */
export function refuseLayout(
  command: Command,
  content: string,
  { line, words, columns }: Line,
  reporter: Reporter,
): void {
  const code = content.slice(0, (columns.at(-1) ?? 1) - 1)
  const oddBlank = code.search(/[^\t\f -~]/)
  if (oddBlank >= 0 && /[\s\p{Cc}\u200b]/u.test(code[oddBlank])) {
    const problem = notInCourse('blanks other than spaces and tabs', 'Type a space in its place.')
    reporter.refuse(problem, rangeOf({ line, column: oddBlank + 1 }, 1))
  }
  // The course's emulator finds these two by looking at how a line starts.
  if ((command.op === 'label' || command.op === 'function') && !code.startsWith(`${words[0]} `)) {
    const what = `a \`${command.op}\` that is indented or followed by a tab`
    reporter.refuse(notInCourse(what, 'Start the line with it, and then a space.'), command)
  }
}
