import type { MachineState } from './machine.ts'

/** Where a word is: at `offset`, counted from what the cell `pointer` holds if there is one. */
export interface Location {
  pointer?: number
  offset: number
}

/**
 * When an instruction is shown to the inspector before it runs. Any one condition is enough. All
 * but `always` are for instructions that read or write M.
 */
export interface Check {
  always?: boolean
  /** A is in this range, which lies below the heap, and any `base` holds 0. */
  low?: { min: number; max: number }
  /** A's tag is negative, or any `base` holds an address whose tag is neither A's nor 0. */
  tagged?: boolean
  base?: Location
}

/** By ROM address. CPUs that are given the same list share compiled code. */
export type Checks = readonly (Check | undefined)[]

/** Judges the instructions that checks pick out. It changes nothing in the machine. */
export interface Inspector {
  /** Needed by `tagged` checks. */
  readonly tags?: Tags
  /** Whether the instruction at `pc` may run. RAM is `state.ram`: the CPU's own may be behind. */
  allows(state: MachineState): boolean
  /** What it knows, which is kept in the CPU's snapshots. */
  save?(): unknown
  restore?(saved: unknown): void
}

/** One for each value of a word, so that looking one up needs no test. */
export const TAG_COUNT = 0x10000

/** A number for each address. */
export class Tags {
  /** Another array after any run, since compiled code can reach only its own memory. */
  words: Int16Array = new Int16Array(TAG_COUNT)
}

/** Outside RAM it is -1. */
export function valueAt({ pointer, offset }: Location, ram: ArrayLike<number>): number {
  return ram[(offset + (pointer === undefined ? 0 : ram[pointer])) & 0xffff] ?? -1
}

/** The meaning of a check. Each tier may leave more to `step`, which decides by this. */
export function needsInspection(
  { always, low, tagged, base }: Check,
  a: number,
  ram: Int32Array,
  tags: Tags | undefined,
): boolean {
  if (always) return true
  const origin = base ? valueAt(base, ram) : 0
  if (low && a >= low.min && a <= low.max && origin === 0) return true
  if (!tagged || !tags) return false
  const tag = tags.words[a & 0xffff]
  const originTag = base ? tags.words[origin & 0xffff] : 0
  return tag < 0 || (originTag !== 0 && originTag !== tag)
}
