import { error, type Problem, warning } from './diagnostic.ts'
import { MAX_FILE_SIZE, MAX_NESTING } from './limits.ts'

export const fileTooLarge = (): Problem =>
  error('file-too-large', `The file is over the limit of ${MAX_FILE_SIZE / 2 ** 20} MB`)

export const notText = (): Problem =>
  error(
    'not-text',
    'The file has NUL characters: it is binary, or UTF-16 with no byte order mark',
    'Save it as UTF-8.',
  )

export const nestedTooDeeply = (): Problem =>
  error('nested-too-deeply', `Nesting is over the limit of ${MAX_NESTING} levels`)

export const unclosedComment = (): Problem =>
  error('unclosed-comment', 'This comment never ends', 'Close it with `*/`.')

export const moreProblems = (count: number, severity: Problem['severity']): Problem =>
  (severity === 'error' ? error : warning)('more-problems', `${count} more ${severity}s not shown`)

export const badOption = (message: string): Problem => error('bad-option', message)

/** For `Reporter.refuse`. `what` is a feature of ours, or a slip that we forgive. */
export const notInCourse = (what: string, remedy?: string): Problem =>
  error('not-in-course', `The course's tools refuse ${what}`, remedy)
