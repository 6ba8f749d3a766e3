import { isOsFile, origins, type Program } from '@nandpack/core'
import type { Outcome } from '../run/processor.ts'
import { activationsOf, inRoutine } from '../stack/activations.ts'
import { sourceAt } from '../stack/frames.ts'
import { type Activation, inlinedAt } from '../stack/unwind.ts'
import type { StepUnit } from '../types/debug.ts'
import { boundaries } from './places.ts'
import type { Recorder } from './recorder.ts'

/** Most steps end this soon, and taking them one by one spares the CPU thousands of stops. */
const SHORT_STEP = 300

/** Runs until `end`, a breakpoint or one of the extra stops, which gives `arrived`. */
export type Resume = (end: number, stops?: Iterable<number>) => Outcome | typeof ARRIVED
export const ARRIVED = { reason: 'arrived' } as const

export type Progress = ReturnType<Resume>

/** A forward step. It pauses, and keeps its goal, each time that its cycles run out. */
export type Step = Generator<void, Progress, void>

/** Steps forwards and back. */
export class Stepper {
  readonly #recorder: Recorder
  readonly #resume: Resume
  readonly #boundaries = new WeakMap<Program, Map<string, Set<number>>>()
  /** The cycle count at which the present step pauses. */
  #end = 0

  constructor(recorder: Recorder, resume: Resume) {
    this.#recorder = recorder
    this.#resume = resume
  }

  /** Starts or resumes a step. The reason is `limit` exactly where it has more to do. */
  take(step: Step, budget: number): Progress {
    this.#end = this.#recorder.cpu.cycles + budget
    return step.next().value ?? { reason: 'limit' }
  }

  into(unit: StepUnit): Step {
    return unit === 'instruction'
      ? this.#oneByOne(() => true)
      : this.#toBoundary(this.#boundariesHere(unit))
  }

  *over(unit: StepUnit): Step {
    const { cpu } = this.#recorder
    const depth = this.#activations().length
    // The bootstrap is in no function, and stepping over it would run the whole program.
    if (depth === 0) return yield* this.into(unit)
    const stops = unit === 'instruction' ? undefined : this.#boundariesHere(unit)
    for (;;) {
      let progress = yield* stops ? this.#toBoundary(stops) : this.#throughRoutines()
      if (progress !== ARRIVED || this.#activations().length <= depth) return progress
      progress = yield* this.#returnTo(depth)
      if (progress !== ARRIVED || !stops || stops.has(cpu.pc)) return progress
    }
  }

  *out(): Step {
    const { cpu, program } = this.#recorder
    const depth = this.#activations().length
    if (depth <= 1) return yield* this.#runTo()
    const progress = inRoutine(program, cpu.pc) ? yield* this.#throughRoutines() : ARRIVED
    return progress === ARRIVED ? yield* this.#returnTo(depth - 1) : progress
  }

  back(unit: StepUnit): void {
    const recorder = this.#recorder
    const { earliestCycle, cpu } = recorder
    const visit =
      unit === 'instruction' ? cpu.cycles - 1 : recorder.lastVisit(this.#boundariesHere(unit))
    recorder.rewind(Math.max(earliestCycle, visit ?? earliestCycle))
  }

  #activations(): Activation[] {
    return activationsOf(this.#recorder.program, this.#recorder.cpu).activations
  }

  /** Runs until only `depth` frames are left. Recursion passes the same addresses when deeper. */
  *#returnTo(depth: number): Step {
    for (;;) {
      const activations = this.#activations()
      if (activations.length <= depth) return ARRIVED
      const progress = yield* this.#runTo(this.#exits(activations, activations.length - depth - 1))
      if (progress !== ARRIVED) return progress
    }
  }

  /** Where control may be once the activation at `index` has ended. */
  #exits(activations: Activation[], index: number): number[] {
    const { program } = this.#recorder
    const { info } = activations[index]
    const physical = activations.findIndex((one, at) => at >= index && !one.inlined)
    const { returnsTo } = activations[physical]
    const exits = returnsTo === undefined ? [] : [returnsTo]
    if (physical === index) return exits
    // An inlined call has ended wherever the code is inlined less deeply.
    for (const { address } of origins(program)) {
      if (address < info.address || address >= info.end) continue
      if (inlinedAt(program, info, address).inlined.length < physical - index) exits.push(address)
    }
    return exits
  }

  *#toBoundary(stops: Set<number>): Step {
    const progress = yield* this.#oneByOne((pc) => stops.has(pc), SHORT_STEP)
    return progress.reason === 'limit' ? yield* this.#runTo(stops) : progress
  }

  #throughRoutines(): Step {
    return this.#oneByOne((pc) => !inRoutine(this.#recorder.program, pc))
  }

  /** Gives `limit` after `most` instructions. */
  *#oneByOne(isGoal: (pc: number) => boolean, most = Infinity): Step {
    const { cpu } = this.#recorder
    for (let count = 0; count < most; count++) {
      while (cpu.cycles >= this.#end) yield
      const progress = this.#resume(cpu.cycles + 1)
      if (progress.reason !== 'limit') return progress
      if (isGoal(cpu.pc)) return ARRIVED
    }
    return { reason: 'limit' }
  }

  *#runTo(stops?: Iterable<number>): Step {
    for (;;) {
      const progress = this.#resume(this.#end, stops)
      if (progress.reason !== 'limit') return progress
      yield
    }
  }

  /** A step by line passes through the linked OS, unless it starts there. */
  #boundariesHere(unit: Exclude<StepUnit, 'instruction'>): Set<number> {
    const { program, cpu } = this.#recorder
    const file = sourceAt(program, cpu.pc)?.file
    // Optimised code has the OS's `Sys.init` for its bootstrap.
    const skipOs = unit === 'line' && (file === undefined || cpu.pc === 0 || !isOsFile(file))
    const known = this.#boundaries.get(program) ?? new Map<string, Set<number>>()
    const key = `${unit} ${skipOs}`
    const found = known.get(key) ?? boundaries(program, unit, skipOs)
    this.#boundaries.set(program, known.set(key, found))
    return found
  }
}
