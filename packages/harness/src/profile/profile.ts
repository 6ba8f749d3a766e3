import {
  byCodePoint,
  classOfFile,
  ENTRY,
  type FunctionInfo,
  functionAt,
  origins,
  type Program,
  subroutinesOf,
} from '@nandpack/core'
import type { Cpu } from '@nandpack/emulator'
import { reachable } from '../call/start-up.ts'
import type { FunctionProfile, LineProfile, Profile, ProfileOptions } from '../types/debug.ts'
import { READ_KEY, waitingIn } from './waiting.ts'
import { addSharedCycles } from './word-cycles.ts'

/** What the CPU has counted. */
export type Counted = NonNullable<ReturnType<Cpu['profile']>>

/** Shared routines are left out, so that their cycles go to the functions that use them. */
export const profiled = ({ functions }: Program): FunctionInfo[] =>
  functions.filter(({ kind }) => kind !== 'routine')

const sum = (values: Iterable<number>): number => [...values].reduce((all, one) => all + one, 0)

export function profileOf(program: Program, counted: Counted, options: ProfileOptions): Profile {
  const infos = profiled(program)
  const cycles = counted.counts.slice()
  for (const [index, info] of infos.entries()) {
    const { own } = counted.functions[index]
    if (own > 0) addSharedCycles(program, info, own, cycles)
  }
  const waited = options.withoutWaiting ? takeOutWaiting(program, cycles) : new Map()
  const totalOf = totalsWithout(program, waited)
  const functions = infos
    .map(({ name }, index): FunctionProfile => {
      const { calls, own, total } = counted.functions[index]
      const working = own - (waited.get(name) ?? 0)
      return { name, calls, own: working, ...totalOf(name, working, total) }
    })
    .filter(({ name, calls, own, total }) => (waited.has(name) ? own > 0 : calls > 0 || total))
    .sort((a, b) => b.own - a.own || byCodePoint(a.name, b.name))
  const waiting = sum(waited.values())
  return {
    cycles: sum(counted.counts) - waiting,
    waiting,
    functions,
    lines: byLine(program, cycles),
  }
}

/** Sets the cycles of the words that wait to 0, and gives what each function has lost. */
function takeOutWaiting(program: Program, cycles: Float64Array): Map<string, number> {
  const { functions, commands } = waitingIn(program)
  const waited = new Map<string, number>()
  function takeOut(start: number, end: number): number {
    const taken = sum(cycles.subarray(start, end))
    const name = taken > 0 && functionAt(program, start)?.name
    if (name) waited.set(name, (waited.get(name) ?? 0) + taken)
    cycles.fill(0, start, end)
    return taken
  }
  const takeOutFunctions = (isWaiting: (name: string) => boolean): void => {
    for (const { name, address, end } of program.functions)
      if (isWaiting(name)) takeOut(address, end)
  }
  takeOutFunctions((name) => functions.has(name))
  let polling = 0
  for (const { file, command, address, end } of origins(program)) {
    if (commands.get(file)?.[command]) polling += takeOut(address, end)
  }
  // One look at the keyboard in each frame is work, and is lost among those of a loop that polls.
  if (polling === 0) return waited
  takeOutFunctions((name) => name === READ_KEY)
  // The optimizer copies it into its callers.
  for (const { file, command, address, end } of origins(program)) {
    const reader = classOfFile(program, file)?.subroutines.find(({ name }) => name === READ_KEY)
    if (reader && command >= reader.start && command < reader.end) takeOut(address, end)
  }
  return waited
}

/**
 * A function's total loses the waiting that can only have happened under it. Where some may have
 * happened under it or elsewhere, the counts cannot tell, and it has no total.
 */
function totalsWithout(
  program: Program,
  waited: Map<string, number>,
): (name: string, own: number, total: number) => { total?: number } {
  const subroutines = subroutinesOf(program)
  return (name, own, total) => {
    if (waited.size === 0 || total === 0) return { total }
    const below = reachable(subroutines, [name])
    const waiters = [...waited.keys()].filter((waiter) => below.has(waiter))
    if (waiters.length === 0) return { total }
    const others = new Map(subroutines)
    others.delete(name)
    const elsewhere = reachable(others, [ENTRY])
    if (waiters.some((waiter) => waiter !== name && elsewhere.has(waiter))) return {}
    const working = total - sum(waiters.map((waiter) => waited.get(waiter) as number))
    return working >= own ? { total: working } : {}
  }
}

function byLine(program: Program, cycles: Float64Array): LineProfile[] {
  const lines = new Map<string, LineProfile>()
  for (const { file, line, address, end } of origins(program)) {
    const spent = sum(cycles.subarray(address, end))
    if (spent === 0) continue
    const key = `${line} ${file}`
    lines.set(key, { file, line, cycles: spent + (lines.get(key)?.cycles ?? 0) })
  }
  return [...lines.values()].sort(
    (a, b) => b.cycles - a.cycles || byCodePoint(a.file, b.file) || a.line - b.line,
  )
}
