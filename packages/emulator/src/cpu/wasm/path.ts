import { type Cell, KnownCells } from './known-cells.ts'
import { Local } from './layout.ts'
import type { Block, Destination, Exit, Guard, Operand, Span, Store } from './region.ts'
import { ANY_WORD, baseOf, mayWrap, substitute, type Term, termOf, type Variable } from './term.ts'

/** The machine as the compiler sees it, part of the way along one path through a region. */
export class Path {
  readonly block: Block = []
  readonly cells: KnownCells
  a: Term = termOf({ local: Local.a })
  d: Term = termOf({ local: Local.d })
  cycles = 0
  /** For the profiler: the last function that it was in, and whether it has left for shared code. */
  inFunction: number | undefined
  inSharedCode = false
  /** Where its present run of consecutive instructions began, and the runs before. */
  #start: number
  #before: Span | undefined
  #guards: Guard[] = []

  constructor(
    public pc: number,
    /** The lowest address that a pointer may hold. */
    readonly floor: number,
    readonly region: { exits: Exit[]; written: Set<number> },
    from?: Path,
  ) {
    this.#start = pc
    this.cells = new KnownCells(floor, (cell) => this.block.push(this.#store(cell)), from?.cells)
  }

  /** A cautious path checks each access alone, and lets pointers reach any cell. */
  get isCautious(): boolean {
    return this.floor === 0
  }

  /** The same state with an empty block, for the other side of a branch. */
  fork(): Path {
    const fork = new Path(this.pc, this.floor, this.region, this)
    fork.#guards = [...this.#guards]
    fork.#start = this.#start
    fork.#before = this.#before
    fork.a = this.a
    fork.d = this.d
    fork.cycles = this.cycles
    fork.inFunction = this.inFunction
    fork.inSharedCode = this.inSharedCode
    return fork
  }

  /** Counts the instruction at `pc` and moves on to the next. */
  advance(): void {
    this.pc++
    this.cycles++
  }

  jump(target: number): void {
    this.#before = this.#spans()
    this.pc = this.#start = target
  }

  /** Reuses a local that nothing refers to: each one more slows the host's compiler. */
  newVariable(alsoLive?: Term): Variable {
    const live: Variable[] = []
    const keep = (term: Term): void => {
      for (let index = 0; index < term.parts.length; index++) live.push(term.parts[index][0])
    }
    keep(this.a)
    keep(this.d)
    if (alsoLive) keep(alsoLive)
    for (const { address, value, stored } of this.cells.all) {
      keep(value)
      if (stored && stored !== value) keep(stored)
      if (address.guard) live.push(address.guard.variable)
    }
    this.#guards = this.#guards.filter(({ variable }) => live.includes(variable))
    for (const { pointer } of this.#guards) live.push(pointer)

    const used = live.map(({ local }) => local)
    let local: number = Local.firstFree
    while (used.includes(local)) local++
    return { local }
  }

  guardOf(variable: Variable): Guard | undefined {
    return this.#guards.find((guard) => guard.variable === variable)
  }

  /** From here on `variable` is within the bounds, or the interpreter has taken over. */
  require(variable: Variable, min: number, max: number, alsoLive?: Term): Guard {
    let guard = this.guardOf(variable)
    if (!guard) {
      const pointer = this.newVariable(alsoLive)
      const exit = this.exit({ kind: 'interpreter', address: this.pc, failed: true })
      guard = { kind: 'guard', variable, pointer, exit, ...ANY_WORD }
      this.#guards.push(guard)
      this.block.push(guard)
    }
    guard.min = Math.max(guard.min, min)
    guard.max = Math.min(guard.max, max)
    return guard
  }

  /** Folds what follows from `term` having a known value. */
  assume(term: Term, known: number): void {
    const variable = baseOf(term)
    if (!variable) return
    const value = known - term.offset
    this.a = substitute(this.a, variable, value)
    this.d = substitute(this.d, variable, value)
    this.cells.assume(variable, value)
  }

  operand(term: Term): Operand {
    return { term, wraps: mayWrap(term, (variable) => this.guardOf(variable) ?? ANY_WORD) }
  }

  exit(to: Destination): Exit {
    const exit: Exit = {
      kind: 'exit',
      stores: this.cells.pending.map((cell) => this.#store(cell)),
      a: this.operand(this.a),
      d: this.operand(this.d),
      cycles: this.cycles,
      spans: this.#spans(),
      to,
      inFunction: this.inFunction,
    }
    this.region.exits.push(exit)
    return exit
  }

  #spans(): Span | undefined {
    const before = this.#before
    return this.pc === this.#start ? before : { start: this.#start, end: this.pc, before }
  }

  #store({ address, value }: Cell): Store {
    return { kind: 'store', address, value: this.operand(value) }
  }
}
