import type { Block } from '../syntax.ts'
import { walkStatements } from '../walk.ts'

/**
 * Whether the course's compiler thinks that a subroutine can run off its end. Its rules are not
 * the true ones: it takes every loop to run and to end, and any `if` with no `else` to be passed.
 */
export function seemsToReachEnd(body: Block): boolean {
  let isReached = true
  /** For each open statement: whether it was reached, and after its `else`, its first block's end. */
  const saved: boolean[] = []
  walkStatements(body, {
    enter({ kind }): void {
      if (kind === 'return') isReached = false
      else if (kind === 'if') saved.push(isReached)
    },
    turnToElse(): void {
      const atStart = saved.pop() as boolean
      saved.push(isReached)
      isReached = atStart
    },
    leave({ kind, elseBody }): void {
      if (kind === 'if') isReached = saved.pop() || isReached || !elseBody
    },
  })
  return isReached
}
