/** Advice that only an editor gives, so that builds stay quiet. */
import { quote, warning } from '@nandpack/core'
import type { Finding, Place } from './types.ts'

export type Advice = Omit<Finding, keyof Place>

export const leftToRight = (earlier: string, later: string): Advice =>
  warning(
    'jack-precedence',
    `Jack works from left to right, so this ${quote(earlier)} is done before the ${quote(later)}`,
    'Add parentheses to say which is meant.',
  )

export const unusedVariable = (name: string, isAssigned: boolean): Advice => ({
  ...warning(
    'jack-unused',
    `${quote(name)} is ${isAssigned ? 'set but never read' : 'never used'}`,
  ),
  severity: 'hint',
})
