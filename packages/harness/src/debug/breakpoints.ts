import { KBD, type Program } from '@nandpack/core'
import { checkAddress, dataAddress } from '../run/addresses.ts'
import { sourceAt } from '../stack/frames.ts'
import type { Breakpoint, BreakpointTarget, Watchpoint } from '../types/debug.ts'
import { addressesOf, followLine } from './places.ts'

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

function watch(program: Program, id: number, target: number | string): Watchpoint {
  const address = typeof target === 'string' ? dataAddress(program, target) : checkAddress(target)
  return { id, target, address }
}

/** The user's breakpoints and watchpoints, and their addresses in the present program. */
export class Breakpoints {
  breakpoints: Breakpoint[] = []
  watchpoints: Watchpoint[] = []
  #lastId = 0

  get stops(): number[] {
    return this.breakpoints.flatMap(({ addresses }) => addresses)
  }

  /** The program cannot change the keyboard, and the CPU would report its reads. */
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
    const breakpoint = place(program, ++this.#lastId, target)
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
    this.watchpoints = this.watchpoints.map(({ id, target }) => watch(after, id, target))
  }
}
