import { ARG, CLOCK_RATE, counted, isOsFile, LCL, SP } from '@nandpack/core'
import { called, type Finding } from './finding.ts'
import type { Point } from './reference-run.ts'
import { blame, type Runs } from './runs.ts'

/** Far more than the slowest translation takes. In our own OS, a step may be a delay. */
const CYCLES_PER_STEP = 200
const CYCLES_PER_OS_STEP = CLOCK_RATE / 1000
const SPARE_CYCLES = 100_000

/** What the assembly came to next: a point, or something that should not have happened. */
export type Arrival =
  | { kind: 'entry'; name: string | undefined }
  | { kind: 'return' | 'end' }
  | { kind: 'trouble'; what: string }

/** Runs the assembly until it enters a function, returns from one, or stops. */
export class Follower {
  readonly #runs: Runs
  readonly #entries: Map<string, number>
  readonly #functionAt: (string | undefined)[]
  #stepsBefore = 0
  #arrivedAt = -1

  constructor(runs: Runs) {
    const { entries } = runs
    this.#runs = runs
    this.#entries = entries
    this.#functionAt = new Array(runs.assembly.program.rom.length).fill(undefined)
    for (const [name, address] of entries) this.#functionAt[address] = name
  }

  get isAtFunction(): boolean {
    return this.#functionAt[this.#runs.translation.cpu.pc] !== undefined
  }

  arrive(point: Point): Arrival {
    const { translation, reference } = this.#runs
    const { cpu } = translation
    const isOurs = point.instruction && isOsFile(reference.fileOf(point.instruction))
    const rate = isOurs ? CYCLES_PER_OS_STEP : CYCLES_PER_STEP
    const allowed = (reference.vm.steps - this.#stepsBefore) * rate + SPARE_CYCLES
    const end = cpu.cycles + allowed
    let arrival = cpu.cycles > this.#arrivedAt ? this.#arrival(point) : undefined
    while (!arrival && cpu.cycles < end && translation.step()) arrival = this.#arrival(point)
    this.#arrivedAt = cpu.cycles
    this.#stepsBefore = reference.vm.steps
    const { stop } = translation
    if (arrival || stop?.reason === 'halt') return arrival ?? { kind: 'end' }
    const what =
      stop?.reason === 'bad-address'
        ? `uses address ${stop.address}, which is outside memory`
        : `is still running after ${counted(allowed, 'instruction')}`
    return { kind: 'trouble', what }
  }

  /** The point that the CPU is at, if any. One address can be several, so `point` goes first. */
  #arrival(point: Point): Arrival | undefined {
    const { cpu, activations } = this.#runs.translation
    const running = activations.at(-1)
    // In a function's own frame, its entry and return addresses may be mere loop labels.
    const { ram } = cpu
    const inOwnFrame = running?.lcl === ram[LCL] && running.arg === ram[ARG] && ram[SP] >= ram[LCL]
    const returns = cpu.pc === running?.returnAddress && !inOwnFrame
    if (returns && point.kind === 'return') return { kind: 'return' }
    const name = this.#functionAt[cpu.pc]
    if (name !== undefined && !(inOwnFrame && name === running?.name))
      return { kind: 'entry', name }
    if (point.kind === 'entry' && !this.#entries.has(point.name as string) && this.#hasCalled()) {
      return { kind: 'entry', name: point.name }
    }
    return returns ? { kind: 'return' } : undefined
  }

  /** For a function with no label that we know: a call sets LCL higher, and then jumps. */
  #hasCalled(): boolean {
    const { translation, assembly } = this.#runs
    const { cpu, jumped, trace, activations } = translation
    if (cpu.cycles === 0) return translation.start > 0 || !assembly.setsSp
    return jumped && trace.lclWritten && cpu.ram[LCL] > (activations.at(-1)?.lcl ?? 0)
  }
}

export function wrongPath(runs: Runs, point: Point, arrival: Arrival): Finding {
  let did = arrival.kind === 'return' ? 'returns' : 'halts or runs off the end of the ROM'
  if (arrival.kind === 'trouble') did = arrival.what
  if (arrival.kind === 'entry') did = `enters ${called(arrival.name)}`
  if (point.kind === 'entry' && !point.instruction) {
    const message = `The assembly ${did} before it enters ${called(point.name)}.`
    return blame(runs, 'path-wrong', point.name, undefined, message)
  }
  const next =
    point.kind === 'end' || !point.instruction
      ? 'ends'
      : `goes on to ${runs.reference.describe(point.instruction)}`
  const message = `In ${called(point.running)}, the VM program ${next}, but the assembly ${did}.`
  return blame(runs, 'path-wrong', point.running, undefined, message)
}
