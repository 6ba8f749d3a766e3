import {
  ACCESS_SIZE,
  type Access,
  HEAP_BASE,
  originAt,
  type Program,
  THIS,
  unpackAccess,
} from '@nandpack/core'
import type { Check } from '@nandpack/emulator'
import { type Code, locationOf } from './code.ts'
import { computedAccesses, reservedCells } from './reserved-cells.ts'
import { RomCode } from './rom-code.ts'
import { HEAP_FUNCTIONS, isChecked } from './scope.ts'

/** Which instructions of a program the CPU is to show us, and what each of them does. */
export interface RomChecks {
  code: Code
  /** Undefined where there can be none. All of these are by ROM address. */
  checks: (Check | undefined)[] | undefined
  accesses: (Access | undefined)[]
  /** Of the functions of `Memory` that change the heap. */
  entries: (string | undefined)[]
  reserved: Set<number>
}

const BELOW_HEAP = { min: 0, max: HEAP_BASE - 1 }
const ALWAYS: Check = { always: true }

/** By ROM, without and with the heap's checks. Harnesses that share these share compiled code. */
const known = [new WeakMap<Uint16Array, RomChecks>(), new WeakMap<Uint16Array, RomChecks>()]

export function checksOf(program: Program, checksHeap: boolean): RomChecks {
  const cache = known[Number(checksHeap)]
  const found = cache.get(program.rom) ?? findChecks(program, checksHeap)
  cache.set(program.rom, found)
  return found
}

function findChecks(program: Program, checksHeap: boolean): RomChecks {
  const { rom, functions, accesses: packed = [], stackLimit = HEAP_BASE } = program
  const code = new RomCode(program)
  const checks = new Array<Check | undefined>(rom.length)
  const accesses = new Array<Access | undefined>(rom.length)
  const entries = new Array<string | undefined>(checksHeap ? rom.length : 0)
  let at = 0
  for (const { name, address: start, end } of functions) {
    const file = originAt(program, start)?.file ?? ''
    for (; at < packed.length && packed[at] < end; at += ACCESS_SIZE) {
      const access = unpackAccess(packed[at + 1])
      if (!isChecked(access, name, file)) continue
      checks[packed[at]] = checkOf(code, packed[at], access, checksHeap)
      accesses[packed[at]] = access
    }
    if (!checksHeap || !HEAP_FUNCTIONS.includes(name)) continue
    entries[start] = name
    checks[start] = ALWAYS
  }
  const reserved = reservedCells(program)
  if (reserved.size > 0) {
    const check = { low: { ...BELOW_HEAP, min: stackLimit } }
    checks.fill(undefined)
    for (const address of computedAccesses(rom)) checks[address] = check
  }
  const hasAny = packed.length + reserved.size > 0
  return { code, checks: hasAny ? checks : undefined, accesses, entries, reserved }
}

function checkOf(code: Code, address: number, access: Access, tagged: boolean): Check | undefined {
  const { kind, variable, mayBeNull } = access
  if (kind === 'field') return { low: BELOW_HEAP, tagged, base: { offset: THIS } }
  if (!tagged && !mayBeNull) return undefined
  if (kind === 'return') return ALWAYS
  const base = kind === 'element' && variable ? locationOf(code, address, variable) : undefined
  return { low: mayBeNull ? BELOW_HEAP : undefined, tagged, base }
}
