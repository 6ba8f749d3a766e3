import { HEAP_BASE } from '@nandpack/core'
import type { Check, Location } from '../checks.ts'
import { leaveIf, locate, read } from './access.ts'
import type { Path } from './path.ts'
import type { Address, Operand } from './region.ts'
import { add, constant } from './term.ts'

/**
 * Leaves for the interpreter wherever `needsInspection` holds of the access to `address`, which
 * is A. Gives false if that is certain.
 */
export function executeCheck(path: Path, { low, tagged, base }: Check, address: Address): boolean {
  const { guard, offset } = address
  const isInRange = low && (guard || (offset >= low.min && offset <= low.max))
  // Pointers nearly always lead to the heap or the screen, and the guard says so at no cost.
  const isGuarded = isInRange && guard && !path.isCautious
  if (isGuarded) guard.min = Math.max(guard.min, HEAP_BASE - offset)
  if (!tagged && (!isInRange || isGuarded)) return true

  const origin = base && valueAt(path, base)
  if (base && !origin) return false
  const a = path.operand(path.a)
  if (isInRange && !isGuarded) leaveIf(path, { kind: 'low', a, ...low, origin })
  if (tagged) leaveIf(path, { kind: 'tagged', a, origin })
  return true
}

function valueAt(path: Path, { pointer, offset }: Location): Operand | undefined {
  const start = pointer === undefined ? undefined : { guard: undefined, offset: pointer }
  const term = add(start ? read(path, start) : constant(0), constant(offset))
  const address = locate(path, term)
  return address && path.operand(read(path, address))
}
