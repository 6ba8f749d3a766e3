import type { Check, Location } from '../checks.ts'
import { fixed, leaveIf, locate, read } from './access.ts'
import type { Path } from './path.ts'
import type { Address, Operand } from './region.ts'
import { constant, plus } from './term.ts'
import { firstCellOf, Zone } from './zones.ts'

/**
 * Leaves for the interpreter wherever `needsInspection` holds of the access to `address`, which
 * is A. Gives false if that is certain.
 */
export function executeCheck(path: Path, { low, tagged, base }: Check, address: Address): boolean {
  const { guard, offset, zones } = address
  // Pointers nearly always lead to the heap or the screen, and the guard says so at no cost.
  const isInRange =
    low && (guard ? firstCellOf(zones) <= low.max : offset >= low.min && offset <= low.max)
  if (!tagged && !isInRange) return true

  const origin = base && valueAt(path, base)
  if (base && !origin) return false
  const a = path.operand(path.a)
  if (isInRange) leaveIf(path, { kind: 'low', a, ...low, origin })
  if (tagged) leaveIf(path, { kind: 'tagged', a, origin })
  return true
}

/** For a check that always holds. Nothing may leave between this and the instruction's effects. */
export function inspect(path: Path): void {
  path.cells.flushAll()
  const exit = path.exit({ kind: 'interpreter', address: path.pc, failed: false })
  path.block.push({ kind: 'inspect', exit, address: path.pc })
}

function valueAt(path: Path, { pointer, offset }: Location): Operand | undefined {
  const start = pointer === undefined ? constant(0) : read(path, fixed(pointer))
  const address = locate(path, plus(start, offset), Zone.stack)
  return address && path.operand(read(path, address))
}
