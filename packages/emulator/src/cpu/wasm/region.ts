import type { Range, Term, Variable } from './term.ts'

/**
 * The compiler's intermediate form. A region is a tree of paths from one ROM address, its head.
 * Paths never join, so along each one every cycle count and many values are constants.
 */
export interface Region {
  head: number
  body: Block
  /** The cycles of its longest path. It is entered only with that many left to run. */
  longestPath: number
  /** Every way out. Between them they list all the instructions in it. */
  exits: Exit[]
  /** The cells that it writes by constant addresses. */
  written: ReadonlySet<number>
}

export type Block = Statement[]

export type Statement =
  | { kind: 'let'; variable: Variable; value: Operand }
  | { kind: 'bitwise'; variable: Variable; operator: 'and' | 'or'; x: Operand; y: Operand }
  | { kind: 'load'; variable: Variable; address: Address }
  | Store
  | Guard
  | { kind: 'if'; condition: Condition; block: Block }
  | Arrival
  | Exit

/** Tells the profiler that control has entered a function, at `cycle` along the path. */
export interface Arrival {
  kind: 'arrival'
  /** As `Profiler.arrivalAt` gives it. */
  arrival: number
  cycle: number
  /** Nothing is logged if the place before the region, under the mask, is this one. */
  unless?: { place: number; mask: number }
}

export interface Operand {
  term: Term
  wraps: boolean
}

/** The RAM cell at `offset`, counted from the variable that `guard` has checked, if any. */
export interface Address {
  guard: Guard | undefined
  offset: number
}

export interface Store {
  kind: 'store'
  address: Address
  value: Operand
}

/** Leaves unless `variable` is in the range. Later accesses narrow it, so one check serves all. */
export interface Guard extends Range {
  kind: 'guard'
  variable: Variable
  /** Receives the variable as a byte address. */
  pointer: Variable
  /** Whether any access is at a negative offset from the variable. */
  looksBack?: boolean
  /** The offsets from the variable that are written, where no watchpoint may be among them. */
  unwatched?: Range
  exit: Exit
}

export type Condition =
  /** `jump` holds the bits of a Hack jump. */
  | { kind: 'sign'; value: Operand; jump: number }
  | { kind: 'watched'; address: Address; span: number }
  | { kind: 'crosses'; from: Operand; to: Operand; limit: number }
  /** The two tests of a `Check`. `origin` is what its `base` holds. */
  | { kind: 'low'; a: Operand; min: number; max: number; origin?: Operand }
  | { kind: 'tagged'; a: Operand; origin?: Operand }

/** Consecutive ROM addresses that a path has run, and the spans before them. */
export interface Span {
  start: number
  end: number
  before: Span | undefined
}

/** Brings the machine's state up to date and leaves the region. */
export interface Exit {
  kind: 'exit'
  stores: Store[]
  a: Operand
  d: Operand
  cycles: number
  spans: Span | undefined
  to: Destination
  /** For the profiler: the last function that the path was in, if any. */
  inFunction: number | undefined
}

export type Destination =
  /** The region with this head, or the interpreter if there is none. */
  | { kind: 'address'; address: number }
  | { kind: 'computed'; a: Operand }
  /** `failed` says that a guard's assumption was wrong. */
  | { kind: 'interpreter'; address: number; failed: boolean }

/** The start and the end of each span of the ROM that a region holds. */
export function boundsOf({ exits }: Region): Int32Array {
  const seen = new Set<Span>()
  const bounds: number[] = []
  for (const { spans } of exits) {
    for (let span = spans; span && !seen.has(span); span = span.before) {
      seen.add(span)
      bounds.push(span.start, span.end)
    }
  }
  return Int32Array.from(bounds)
}
