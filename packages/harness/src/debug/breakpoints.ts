import { KBD, PREDEFINED_SYMBOLS, type Program } from '@nandpack/core'
import { checkAddress, dataAddress, staticsByName } from '../run/addresses.ts'
import { sourceAt } from '../stack/frames.ts'
import { staticSources } from '../swap/variables.ts'
import type { Breakpoint, BreakpointTarget, Watchpoint } from '../types/debug.ts'
import { addressesOf, completeTarget, followLine } from './places.ts'

/** The kinds are tried in the order in which `addressesOf` tells them apart. */
function isTarget(target: Record<string, unknown>): boolean {
  if ('address' in target) return Number.isInteger(target.address)
  if ('file' in target) return typeof target.file === 'string' && Number.isInteger(target.line)
  return typeof ('function' in target ? target.function : target.label) === 'string'
}

function place(program: Program, id: number, target: BreakpointTarget): Breakpoint {
  const addresses = addressesOf(program, target)
  const source = addresses.length > 0 ? sourceAt(program, addresses[0]) : undefined
  return { id, target, addresses, source }
}

export function staticAt(program: Program, address: number | undefined): string | undefined {
  return [...staticsByName(program)].find(([, cell]) => cell === address)?.[0]
}

/** A static is kept under its full name in the source: `Game.0` may be another after an edit. */
function watch(program: Program, id: number, target: number | string): Watchpoint {
  if (typeof target !== 'string') return { id, target, address: checkAddress(target) }
  const address = dataAddress(program, target)
  const name = PREDEFINED_SYMBOLS.has(target) ? undefined : staticAt(program, address)
  return { id, target: name ?? target, address }
}

/** A static that was renamed in its place is followed, as a live swap does. */
function followWatch(before: Program, after: Program, point: Watchpoint): Watchpoint {
  const { id, target } = point
  if (typeof target !== 'string' || PREDEFINED_SYMBOLS.has(target)) return point
  const heir = [...staticSources(before, after)].find(([, old]) => old === point.address)?.[0]
  const name = staticAt(after, heir) ?? target
  return { id, target: name, address: staticsByName(after).get(name) }
}

/** The user's breakpoints and watchpoints, and their addresses in the present program. */
export class Breakpoints {
  breakpoints: Breakpoint[] = []
  watchpoints: Watchpoint[] = []
  #lastId = 0

  get stops(): number[] {
    return this.breakpoints.flatMap(({ addresses }) => addresses)
  }

  get watchesKeyboard(): boolean {
    return this.watchpoints.some(({ address }) => address === KBD)
  }

  /** Without the keyboard, for which the CPU would report every read. */
  get watched(): number[] {
    return this.watchpoints.flatMap(({ address = KBD }) => (address === KBD ? [] : address))
  }

  at(address: number): Breakpoint | undefined {
    return this.breakpoints.find(({ addresses }) => addresses.includes(address))
  }

  addBreakpoint(program: Program, target: BreakpointTarget): Breakpoint {
    if (!isTarget(Object(target))) {
      throw new TypeError('A breakpoint is { address }, { function }, { label } or { file, line }')
    }
    const breakpoint = place(program, ++this.#lastId, completeTarget(program, target))
    this.breakpoints = [...this.breakpoints, breakpoint]
    return breakpoint
  }

  addWatchpoint(program: Program, target: number | string): Watchpoint {
    const watchpoint = watch(program, ++this.#lastId, target)
    this.watchpoints = [...this.watchpoints, watchpoint]
    return watchpoint
  }

  remove(id: number): void {
    this.breakpoints = this.breakpoints.filter((point) => point.id !== id)
    this.watchpoints = this.watchpoints.filter((point) => point.id !== id)
  }

  follow(before: Program, after: Program): void {
    this.breakpoints = this.breakpoints.map(({ id, target }) =>
      place(after, id, 'file' in target ? followLine(before, after, target) : target),
    )
    this.watchpoints = this.watchpoints.map((point) => followWatch(before, after, point))
  }
}
