import { ENTRY, SP, STACK_BASE } from '@nandpack/core'
import type { Activation } from './assembly-run.ts'
import { adoptBootstrap, type BootstrapFreedom, missedSysInit } from './bootstrap.ts'
import { findUnclearedLocal, rootCause } from './causes.ts'
import type { Finding } from './finding.ts'
import { type Arrival, Follower, wrongPath } from './follower.ts'
import { compareFrame, comparePointers } from './pointers.ts'
import type { Point } from './reference-run.ts'
import type { Runs } from './runs.ts'
import { compareStatics, compareValues } from './values.ts'

/** A translator may finish a call or a return after its jump, for this many instructions. */
const GRACE = 100
const LATE_POINTERS = ['lcl-wrong', 'arg-wrong']

/** Takes the assembly to each of the reference's points in turn, and compares the two there. */
export class Comparison {
  readonly #runs: Runs
  readonly #follower: Follower
  readonly #freedom: BootstrapFreedom
  /** The points at which the two have agreed. */
  compared = 0
  #left: Activation | undefined
  /**
   * A skew that went away just after the last point. If the next point differs, a push or a pop
   * only hid it, unless this translation has been seen to move SP late and get on well.
   */
  #excused: Finding | undefined
  #movesSpLate = false

  constructor(runs: Runs, freedom: BootstrapFreedom) {
    this.#runs = runs
    this.#follower = new Follower(runs)
    this.#freedom = freedom
  }

  compareAt(point: Point): Finding | undefined {
    const { reference, translation, statics } = this.#runs
    statics.noteStores(reference.stretch.stored.keys())
    const arrival = this.#follower.arrive(point)
    const entry = translation.cpu.pc
    const excused = this.#excused
    this.#excused = undefined
    const finding = this.#judge(point, arrival)
    if (finding) return excused && !this.#movesSpLate ? excused : finding
    if (excused) this.#movesSpLate = true
    statics.narrow(reference.vm.ram, translation.cpu.ram)
    this.#left = point.kind === 'return' ? translation.activations.pop() : undefined
    if (point.kind === 'entry') {
      translation.enter(point.name as string, reference.vm.instruction.operand, entry)
    }
    translation.startTrace()
    this.compared++
    return undefined
  }

  #judge(point: Point, arrival: Arrival): Finding | undefined {
    const runs = this.#runs
    const explain = (finding: Finding): Finding =>
      rootCause(runs, { finding, point, left: this.#left })
    const boots = this.compared === 0 && point.name === ENTRY && point.kind === 'entry'
    const isRight =
      arrival.kind === point.kind && (arrival.kind !== 'entry' || arrival.name === point.name)
    // A program need not end in a halt loop, so whatever comes after its last command will do.
    if (!isRight && (point.kind !== 'end' || this.#compare(point, 0))) {
      const finding = wrongPath(runs, point, arrival)
      const cause = explain(finding)
      return boots && cause === finding ? missedSysInit(finding) : cause
    }
    const badStart = boots && adoptBootstrap(runs, point, this.#freedom)
    if (badStart) return badStart
    // Some translators set SP in every program. A lone function is tried with the script's.
    const { ram } = runs.translation.cpu
    const isLone = this.compared === 0 && !boots && point.kind === 'entry' && !point.instruction
    if (isLone && ram[SP] === STACK_BASE) ram[SP] = runs.reference.vm.ram[SP]
    const finding = this.#compare(point, 0)
    if (!finding) return this.#untouchedLocal(point)
    const cause = explain(finding)
    const lasting = point.kind === 'end' ? cause : this.#lastingDifference(point, cause, explain)
    if (lasting) return lasting
    if (cause.mistake === 'stack-skew') this.#excused = { ...cause, after: this.compared }
    return undefined
  }

  /** A function that calls no other is gone before its locals can be compared. */
  #untouchedLocal({ kind }: Point): Finding | undefined {
    const { activations, trace } = this.#runs.translation
    const locals = activations.at(-1)?.locals ?? 0
    if (kind !== 'return' || this.#left || trace.firstInLocal.size === locals) return undefined
    return findUnclearedLocal(this.#runs, (first) => first === undefined)
  }

  #compare(point: Point, slack: number): Finding | undefined {
    const runs = this.#runs
    return (
      comparePointers(runs, point, slack) ??
      (point.kind === 'entry' ? compareFrame(runs, point) : undefined) ??
      compareStatics(runs, point) ??
      compareValues(runs, point)
    )
  }

  /** What still differs once a call or a return has had the chance to finish. */
  #lastingDifference(
    point: Point,
    first: Finding,
    explain: (finding: Finding) => Finding,
  ): Finding | undefined {
    const { translation, reference } = this.#runs
    const locals = point.kind === 'entry' ? reference.vm.instruction.operand : 0
    let lasting = first
    for (let grace = GRACE; grace > 0 && translation.step(); grace--) {
      const finding = this.#compare(point, locals)
      if (!finding) return undefined
      // Once SP, LCL and ARG are in place, whatever else differs is the real mistake.
      const isInPlace = ![...LATE_POINTERS, 'stack-skew'].includes(finding.mistake)
      if (isInPlace && LATE_POINTERS.includes(lasting.mistake)) lasting = explain(finding)
      if (this.#follower.isAtFunction) break
    }
    return lasting
  }
}
