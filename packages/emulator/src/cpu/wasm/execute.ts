import {
  computationOf,
  KBD,
  READS_M,
  SP,
  STATIC_BASE,
  WRITES_A,
  WRITES_D,
  WRITES_M,
} from '@nandpack/core'
import type { Checks } from '../checks.ts'
import { fixed, leaveIf, locate, read } from './access.ts'
import { evaluate, materialize } from './evaluate.ts'
import { executeCheck, inspect } from './execute-check.ts'
import type { Path } from './path.ts'
import type { Address } from './region.ts'
import { baseOf, isConstant, type Term, type Variable } from './term.ts'
import { Zone } from './zones.ts'

export interface Rules {
  stackLimit: number | undefined
  checks: Checks | undefined
  watchpoints: ReadonlySet<number>
  /** Whether a write through any pointer may meet a watchpoint. */
  watchesPointers: boolean
  /** By instruction: the zones that it is expected to keep to. */
  zones: Uint8Array
  onlyCells: Uint16Array
}

/**
 * Does one C-instruction to a path, apart from its jump, and gives its result. Whatever might be a
 * fault or a watchpoint leaves for the interpreter before anything changes. Gives undefined if that
 * is certain. Where the instruction may not really run, `choose` says what M is to hold.
 */
export function execute(
  path: Path,
  word: number,
  rules: Rules,
  choose?: (value: Term, old: Term) => Term,
): Term | undefined {
  const check = rules.checks?.[path.pc]
  let address: Address | undefined
  if (word & (READS_M | WRITES_M)) {
    if (!isConstant(path.a)) assumeUsualCell(path, rules)
    if (!isConstant(path.a) && (!baseOf(path.a) || path.isCautious)) {
      path.a = materialize(path, path.a)
    }
    address = locate(path, path.a, rules.zones[path.pc], (word & WRITES_M) !== 0)
    if (!address || (check && !check.always && !executeCheck(path, check, address))) return
    if (word & READS_M && address.zones & Zone.keyboard) {
      leaveIf(path, { kind: 'watched', address, span: 0 })
    }
  }
  const y = address && word & READS_M ? read(path, address) : path.a
  let out = evaluate(path, computationOf(word), path.d, y)

  const written = word & WRITES_M && (address?.guard || address?.offset !== KBD) && address
  if (written) {
    if (!avoidWatchpoints(path, written, rules)) return
    if (!written.guard && written.offset === SP && rules.stackLimit !== undefined) {
      out = checkStack(path, out, rules.stackLimit)
    }
  }
  if (check?.always) inspect(path)
  if (written) path.cells.write(written, choose ? choose(out, read(path, written)) : out)
  if (word & WRITES_A) path.a = out
  if (word & WRITES_D) path.d = out
  return out
}

/** Hand-written code may come to SP or the like by a jump that leaves its address in A. */
function assumeUsualCell(path: Path, { onlyCells }: Rules): void {
  const cell = onlyCells[path.pc] - 1
  const { a } = path
  const base = baseOf(a)
  if (!base || cell < 0 || cell >= STATIC_BASE || path.isCautious) return
  path.require(base, cell - a.offset, cell - a.offset)
  path.assume(a, cell)
}

/** Leaves a write to a watched cell to the interpreter. Gives false if this is certainly one. */
function avoidWatchpoints(path: Path, { guard, offset, zones }: Address, rules: Rules): boolean {
  if (!guard) {
    if (rules.watchpoints.has(offset)) return false
    path.region.written.add(offset)
  } else if (rules.watchesPointers || zones & Zone.statics) {
    const { min, max } = guard.unwatched ?? { min: offset, max: offset }
    guard.unwatched = { min: Math.min(min, offset), max: Math.max(max, offset) }
  }
  return true
}

/** Makes sure that writing `sp` is no overflow, and gives the same value. */
function checkStack(path: Path, sp: Term, limit: number): Term {
  if (isConstant(sp) && sp.offset <= limit) return sp
  if (isConstant(sp) || path.isCautious) {
    const from = path.operand(read(path, fixed(SP)))
    leaveIf(path, { kind: 'crosses', from, to: path.operand(sp), limit })
    return sp
  }
  const checked = baseOf(sp) ? sp : materialize(path, sp)
  path.require(checked.x as Variable, -checked.offset, limit - checked.offset)
  return checked
}
