import type { Position } from '@nandpack/core'
import type { ResolvedClass, Token } from '@nandpack/jack'
import type { Document } from '../document.ts'
import type { Folder } from '../folder.ts'
import type { Signature } from '../types.ts'
import { membersOf } from './classes.ts'
import { classOf, indexBefore, receiverOf, STATEMENT_KEYWORDS, subroutineOf } from './tree.ts'

const NOT_IN_A_CALL: ReadonlySet<string> = new Set([...';{}', ...STATEMENT_KEYWORDS])

export function signature(document: Document, at: Position, folder: Folder): Signature | undefined {
  const resolved = classOf(document)
  const call = openCallAt(resolved, at)
  if (!call) return undefined
  const { name, active } = call
  const { tokens } = resolved.tree
  const subroutine = subroutineOf(resolved, name)
  if (!subroutine || subroutine.name === name) return undefined
  const hasReceiver = tokens[name.index - 1].kind === '.'
  const className = hasReceiver
    ? receiverOf(resolved, tokens[name.index - 2]).className
    : resolved.name
  const found = membersOf(className, folder).find((member) => member.name === name.text)
  return found?.signature && { ...found.signature(), active }
}

/** The name before the innermost `(` of a call that is still open, and the commas since. */
function openCallAt(
  resolved: ResolvedClass,
  at: Position,
): { name: Token; active: number } | undefined {
  const { tokens } = resolved.tree
  let [depth, active] = [0, 0]
  for (let index = indexBefore(resolved, at); index > 0; index--) {
    const { kind } = tokens[index]
    if (NOT_IN_A_CALL.has(kind)) break
    if (kind === ')') depth++
    else if (kind === ',' && depth === 0) active++
    else if (kind === '(' && depth > 0) depth--
    else if (kind === '(' && tokens[index - 1].kind === 'name') {
      return { name: tokens[index - 1], active }
    }
  }
  return undefined
}
