/** How a path reaches RAM. */
import { KBD, SP } from '@nandpack/core'
import type { Path } from './path.ts'
import type { Address, Condition } from './region.ts'
import { baseOf, isConstant, type Term, termOf } from './term.ts'

/** The cell that a constant or `variable + offset` points at. Undefined if there can be none. */
export function locate(path: Path, pointer: Term, writes = false): Address | undefined {
  const { offset } = pointer
  if (isConstant(pointer)) {
    return offset >= 0 && offset <= KBD ? { guard: undefined, offset } : undefined
  }
  const base = baseOf(pointer)
  // The keyboard and writes to SP have rules of their own.
  const min = Math.max(path.floor, writes ? SP + 1 : 0)
  const max = writes || !path.isCautious ? KBD - 1 : KBD
  if (!base) return undefined
  const guard = path.require(base, min - offset, max - offset, pointer)
  if (offset < 0) guard.looksBack = true
  return { guard, offset }
}

export function read(path: Path, address: Address, alsoLive?: Term): Term {
  return path.cells.read(address, () => {
    const variable = path.newVariable(alsoLive)
    path.block.push({ kind: 'load', variable, address })
    return termOf(variable)
  })
}

export function leaveIf(path: Path, condition: Condition): void {
  const exit = path.exit({ kind: 'interpreter', address: path.pc, failed: false })
  path.block.push({ kind: 'if', condition, block: [exit] })
}
