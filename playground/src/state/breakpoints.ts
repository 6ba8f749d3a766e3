import { type Program, quote, suggest } from '@nandpack/core'
import {
  type Breakpoint,
  type BreakpointTarget,
  endsInName,
  type SourceLine,
} from '@nandpack/harness'
import { Refusal } from '../refusal.ts'
import { accepted, adjust, machine, view } from './machine.ts'

const lineOf = ({ source, target }: Breakpoint): SourceLine | undefined =>
  source ?? ('line' in target ? target : undefined)

export const breakpointLines = (): SourceLine[] =>
  (view.value?.breakpoints ?? []).flatMap((breakpoint) => lineOf(breakpoint) ?? [])

/** Throws `Refusal`. */
export async function addBreakpoint(target: BreakpointTarget): Promise<void> {
  accepted(await adjust(machine.addBreakpoint(target)))
}

export function describeTarget(target: BreakpointTarget): string {
  if ('address' in target) return `ROM ${target.address}`
  if ('line' in target) return `${target.file}:${target.line}`
  return 'function' in target ? target.function : target.label
}

/** Removes the breakpoints that stop at a line or a ROM address, or else adds one. */
export function toggleBreakpoint(target: SourceLine | { address: number }): void {
  const there = (view.peek()?.breakpoints ?? []).filter((breakpoint) => {
    if ('address' in target) return breakpoint.addresses.includes(target.address)
    const places = [lineOf(breakpoint), breakpoint.target]
    return places.some((at) => at && describeTarget(at) === describeTarget(target))
  })
  if (there.length > 0) void adjust(machine.remove(there.map(({ id }) => id)))
  else void addBreakpoint(target)
}

/** Reads a ROM address, `File.vm:12`, a function or a label. Throws `Refusal`. */
export function parseTarget(text: string, program: Program): BreakpointTarget {
  if (/^\d+$/.test(text)) return { address: Number(text) }
  const [, file, line] = /^(.+):(\d+)$/.exec(text) ?? []
  if (program.sourceMap.files.includes(file)) return { file, line: Number(line) }
  const functions = program.functions.map(({ name }) => name)
  if (functions.includes(text)) return { function: text }
  const labels = Object.keys(program.symbols).filter((name) => !program.dataSymbols.includes(name))
  if (labels.includes(text)) return { label: text }
  // The debugger completes a short name, or says which ones it could be.
  if (functions.some((name) => endsInName(name, text))) return { function: text }
  if (labels.some((name) => endsInName(name, text))) return { label: text }
  const remedy =
    suggest(text, [...functions, ...labels]) ?? 'A ROM address or Main.vm:12 will do too.'
  throw new Refusal(`The program has no function or label ${quote(text)}. ${remedy}`)
}
