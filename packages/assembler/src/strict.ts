/** What this assembler reads and the course's Java assembler does not. */
import {
  DESTINATIONS,
  notInCourse,
  type Problem,
  type Reporter,
  ROM_SIZE,
  rangeOf,
} from '@nandpack/core'
import { destinationBits } from './parse/c-instruction.ts'
import { forEachLine } from './parse/lines.ts'
import { parseStatement, type Statement } from './parse/statement.ts'
import { destinationOrder } from './problems.ts'

const EXTENSIONS: Partial<Record<Statement['kind'], string>> = {
  macro: 'macros',
  call: 'macros',
  endm: 'macros',
  definition: 'definitions',
  expression: 'expressions',
  raw: '`.word`',
}

/** The course's assembler drops spaces before it reads a line, but a tab still ends a word. */
const TAB_IN_WORD = /[\w.$:+!&|-] *\t\s*[\w.$:+!&|-]/
const NOT_ASCII = /[^\t -~]/u

function refusalOf(code: string, statement: Statement): Problem | undefined {
  const extension = EXTENSIONS[statement.kind]
  if (extension) return notInCourse(extension, 'Write out the plain instructions.')
  if (NOT_ASCII.test(code)) return notInCourse('characters that are not ASCII, outside comments')
  if (TAB_IN_WORD.test(code)) return notInCourse('a tab within a word', 'Delete it.')
  const destination = /^([ADM]+)=/.exec(code.replace(/\s/g, ''))?.[1]
  if (!destination || DESTINATIONS.includes(destination)) return undefined
  const portable = DESTINATIONS[destinationBits(destination)]
  return { ...destinationOrder(destination, portable), severity: 'error' }
}

/** For assembly that has no errors of its own. */
export function refuseAssembly(text: string, reporter: Reporter): void {
  const seen = new Set<string>()
  forEachLine(text, (content, line) => {
    if (seen.has(content)) return true
    seen.add(content)
    const [code] = content.split('//', 1)
    const comment = code.indexOf('/*')
    if (comment >= 0) {
      const problem = notInCourse('`/* */` comments in assembly', 'Use `//`.')
      reporter.refuse(problem, rangeOf({ line, column: comment + 1 }, 2))
      // What follows may be the comment's text, which is not to be judged as code.
      return false
    }
    const statement = parseStatement(code)
    const problem = refusalOf(code, statement)
    if (problem) reporter.refuse(problem, { line, column: statement.column })
    return true
  })
}

export function refuseHack(text: string, reporter: Reporter): void {
  forEachLine(text, (content, line) => {
    const column = content.search(/[^01]/) + 1
    if (column === 0) return true
    const problem = notInCourse('blanks and comments in a `.hack` file')
    reporter.refuse(problem, rangeOf({ line, column }, content.length - column + 1))
    return false
  })
}

/** `lines` holds the line of each word. */
export function refuseOverflow(lines: number[], reporter: Reporter): void {
  if (lines.length <= ROM_SIZE) return
  const problem = notInCourse(`a program of more than ${ROM_SIZE} words`)
  reporter.refuse(problem, { line: lines[ROM_SIZE], column: 1 })
}
