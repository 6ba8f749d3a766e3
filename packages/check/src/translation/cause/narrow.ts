import { isAInstruction, READS_M, SP, STACK_BASE, TEMP } from '@nandpack/core'
import type { Step } from '../reference-run.ts'
import type { Runs } from '../runs.ts'
import { isComparison } from './culprit.ts'
import { inputsOf, resultOf } from './follow-back.ts'
import { SPARE_CELLS } from './probe.ts'
import { isCallOrReturn, type Stretch } from './stretch.ts'

/** How many results in a row a translation may keep in registers, or work out as constants. */
const MOST_UNSTORED = 8

/** A place in both runs: a step, and an executed instruction. */
interface Mark {
  step: number
  from: number
}

/**
 * Narrows a stretch of several commands by matching each result with the instruction that stores
 * it. A translation that moves SP late still stores them in their own cells, and in order.
 */
export function narrow(runs: Runs, stretch: Stretch): Stretch | undefined {
  return new Matching(runs, stretch).firstMismatch()
}

class Matching {
  readonly #runs: Runs
  readonly #stretch: Stretch
  /** By cell: results that were passed over without being stored there. */
  readonly #unstored = new Map<number, Mark>()

  constructor(runs: Runs, stretch: Stretch) {
    this.#runs = runs
    this.#stretch = stretch
  }

  firstMismatch(): Stretch | undefined {
    const { steps, executed: run } = this.#stretch
    let mark: Mark = { step: 0, from: 0 }
    for (;;) {
      const waiting = this.#waiting(mark.step)
      if (waiting.length === 0) break
      const write = this.#nextWrite(waiting, mark.from)
      const placed = waiting.filter((step) => this.#isAt(write, step))
      const match = placed.find((step) => resultOf(run[write]) === steps[step].result)
      const owner = match ?? placed.find((step) => this.#looksLike(write, step)) ?? placed[0]
      for (const step of waiting) {
        if (step < (owner ?? 0)) this.#unstored.set(this.#cellOf(step), { step, from: mark.from })
      }
      if (match !== undefined) {
        this.#unstored.delete(this.#cellOf(match))
        mark = { step: match + 1, from: write + 1 }
      } else if (owner !== undefined) {
        return this.#missedEarlier(mark, write) ?? this.#wrong(mark, owner, write + 1, true)
      } else if (this.#holdsResult(waiting[0], mark.from)) mark.step = waiting[0] + 1
      else return this.#wrong(mark, waiting[0], write < 0 ? run.length : write + 1, false)
    }
    const lasting = this.#stretch.differences.map(({ address }) => this.#unstored.get(address))
    if (mark.step >= steps.length) return this.#omitted(lasting.find(Boolean))
    return this.#missedEarlier(mark, run.length) ?? this.#piece(mark, steps.length - 1, run.length)
  }

  /** The steps whose result may be the next to be stored. That of a `pop` cannot be passed over. */
  #waiting(first: number): number[] {
    const { steps } = this.#stretch
    const waiting: number[] = []
    for (let at = first; at < steps.length && waiting.length < MOST_UNSTORED; at++) {
      if (isCallOrReturn(steps[at])) break
      if (steps[at].result !== undefined) waiting.push(at)
      if (steps[at].command.op === 'pop') break
    }
    return waiting
  }

  #cellOf(step: number): number {
    return this.#stretch.steps[step].stored.at(-1) as number
  }

  #isAt(write: number, step: number): boolean {
    const cell = this.#stretch.executed[write]?.cell
    const own = this.#cellOf(step)
    return cell !== undefined && (this.#runs.statics.at(own)?.candidates ?? [own]).includes(cell)
  }

  /** An operator works on a cell in place, with as many inputs as it has operands. */
  #looksLike(write: number, step: number): boolean {
    const inputs = inputsOf(this.#stretch.executed[write])
    const { command, operands } = this.#stretch.steps[step]
    return !inputs.includes('M') || (command.op !== 'pop' && operands.length === inputs.length)
  }

  /** The next write that is no bookkeeping, or -1. */
  #nextWrite(waiting: number[], from: number): number {
    const { steps, executed: run } = this.#stretch
    const step: Step = steps[waiting[0]]
    const after = (start: number): number => {
      for (let at = start; at < run.length; at++) {
        const { cell = SP } = run[at]
        if (waiting.some((each) => this.#isAt(at, each))) return at
        const isSpare =
          step.command.op === 'pop' && cell >= step.sp - 1 && cell <= step.sp + SPARE_CELLS
        if (cell !== SP && !(cell >= TEMP && cell < STACK_BASE) && !isSpare) return at
      }
      return -1
    }
    let write = after(from)
    // A comparison may write one answer and then the other, and `function` writes each local.
    while (write >= 0 && (isComparison(step) || step.command.op === 'function')) {
      const next = after(write + 1)
      const isRight = this.#isAt(write, waiting[0]) && resultOf(run[write]) === step.result
      const isReused = waiting.length > 1 && this.#cellOf(waiting[1]) === this.#cellOf(waiting[0])
      if (!step.stored.includes(run[next]?.cell ?? SP) || (isRight && isReused)) break
      if (inputsOf(run[next]).includes('M')) break
      write = next
    }
    return write
  }

  /** What a cell holds just before the instruction at `from`. */
  #valueAt(cell: number, from: number): number {
    const writer = this.#stretch.executed.find((each, at) => at >= from && each.cell === cell)
    return writer?.m ?? this.#runs.translation.cpu.ram[cell]
  }

  #holdsResult(step: number, from: number): boolean {
    return this.#valueAt(this.#cellOf(step), from) === this.#stretch.steps[step].result
  }

  /** A result that was never stored, and is then read from its cell. */
  #missedEarlier({ from }: Mark, to: number): Stretch | undefined {
    const { steps, executed: run } = this.#stretch
    for (const { a, m, word } of run.slice(from, to + 1)) {
      const missed = !isAInstruction(word) && word & READS_M ? this.#unstored.get(a) : undefined
      if (missed && m !== steps[missed.step].result) return this.#omitted(missed)
    }
    return undefined
  }

  #omitted(mark: Mark | undefined): Stretch | undefined {
    const { length } = this.#stretch.executed
    return mark && this.#wrong(mark, mark.step, Math.min(mark.from + 2, length), false)
  }

  #wrong(mark: Mark, step: number, to: number, isStored: boolean): Stretch {
    const address = this.#cellOf(step)
    const [named, other] = this.#runs.statics.at(address)?.candidates ?? [address]
    let cell = other === undefined ? named : undefined
    if (isStored) cell = this.#stretch.executed[to - 1].cell
    const expected = this.#stretch.steps[step].result as number
    const actual = this.#valueAt(cell ?? SP, to)
    const differences = [{ cell, address, expected, actual }]
    return { ...this.#piece(mark, step, to), differences, mayRunOn: !isStored }
  }

  #piece({ step, from }: Mark, last: number, to: number): Stretch {
    const { steps, executed: run, start, end, differences } = this.#stretch
    return {
      steps: steps.slice(step, last + 1),
      executed: run.slice(from, to),
      start: run[from]?.address ?? end ?? start,
      end: to < run.length ? run[to - 1].address + 1 : end,
      differences,
    }
  }
}
