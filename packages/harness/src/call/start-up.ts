/** The OS's start-up: the five `init` functions, and who runs them. */

import { ENTRY, origins, type Program, type Subroutine, stemOf } from '@nandpack/core'
import { Cpu } from '@nandpack/emulator'
import { OS_SOURCES } from '@nandpack/os'

/** In the order in which `Sys.init` calls them. */
export const OS_INITS = ['Memory.init', 'Math.init', 'Screen.init', 'Output.init', 'Keyboard.init']

/** Several times what the slowest OS in the slowest mode needs. */
export const LONGEST_START_UP = 50_000_000

export const classOf = (name: string): string => name.slice(0, name.indexOf('.'))

/** `roots`, and every function that they may call. */
export function reachable(functions: Map<string, Subroutine>, roots: string[]): Set<string> {
  const reached = new Set(roots)
  for (const name of reached) {
    for (const callee of functions.get(name)?.callees ?? []) reached.add(callee)
  }
  return reached
}

/** Those of the classes that `name` may use, and that these use in turn to start. */
export function initsNeededBy(functions: Map<string, Subroutine>, name: string): string[] {
  let inits: string[] = []
  for (;;) {
    const classes = new Set([...reachable(functions, [name, ...inits])].map(classOf))
    const needed = OS_INITS.filter((init) => functions.has(init) && classes.has(classOf(init)))
    if (needed.length === inits.length) return inits.filter((init) => init !== name)
    inits = needed
  }
}

/** Those that the program runs by itself. One that the OS does not start has no `Sys.init`. */
export function initsRunBy(program: Program, functions: Map<string, Subroutine>): string[] {
  const starts = program.functions.some(({ name }) => name === ENTRY)
  const reached = reachable(functions, starts ? [ENTRY] : [])
  return OS_INITS.filter((init) => reached.has(init))
}

/** Where each run of words starts whose source is in none of these classes. */
export function addressesOutside(program: Program, classes: string[]): number[] {
  const outside = [...origins(program)].filter(({ file }) => !classes.includes(stemOf(file)))
  return outside.map(({ address }) => address)
}

/** The cycles from reset to the first instruction outside the OS's classes, or 0 without one. */
export function startUpCycles(program: Program): number {
  const cpu = new Cpu(program)
  const outside = addressesOutside(program, Object.keys(OS_SOURCES).map(stemOf))
  cpu.setStops(outside)
  return outside.length > 0 && cpu.run(LONGEST_START_UP).reason === 'stop' ? cpu.cycles : 0
}
