import { KBD, type Program, SCREEN, SP, STATIC_BASE, THAT, type Trap, toWord } from '@nandpack/core'
import { Cpu, type MemoryMistake, type Stop, type VmFaultCause } from '@nandpack/emulator'
import { describeFault } from '../fault/describe.ts'
import { isHeapFull, withLeaks } from '../fault/heap-full.ts'
import { CpuInspector } from '../memory/cpu-inspector.ts'
import type { HeapChecker } from '../memory/heap-checker.ts'
import { callStack, sourceAt } from '../stack/frames.ts'
import type { Fault, Frame, Leak } from '../types/run.ts'

/** Ample for any `Sys.error` to print its code. */
const ERROR_PRINTING_CYCLES = 2_000_000
/** SP may be this far behind what has been pushed. */
const STACK_LAG = 2

export type Outcome =
  | Exclude<Stop, { reason: 'bad-address' | 'stack-overflow' | 'refused' }>
  | { reason: 'fault'; fault: Fault }

/** A CPU that knows its program: it arms the traps, and words each fault in the source's terms. */
export class Processor {
  readonly cpu: Cpu
  program: Program
  fault: Fault | undefined
  /** Only where the heap is checked. A change must be followed by `load`. */
  heap: HeapChecker | undefined
  #inspector: CpuInspector
  /** Where it last halted. */
  #haltedAt: number | undefined
  #traps = new Map<number, Trap>()
  #stops: number[] = []
  #watched: number[] = []
  /** Whether a watchpoint ended the last run, so that a stop at `pc` is still to be reported. */
  #cutShort = false

  constructor(program: Program, heap?: HeapChecker) {
    this.heap = heap
    this.#inspector = new CpuInspector(program, heap)
    this.cpu = new Cpu(this.#inspector.executable)
    this.program = program
    this.#arm()
  }

  run(budget: number): Outcome {
    const { cpu } = this
    const start = cpu.cycles
    let outcome = this.#faulted() ?? this.#interpret(cpu.run(budget))
    // The machine had already come to rest here, before the stop was set.
    if (outcome.reason === 'stop' && cpu.cycles === start && start > 0 && !this.#cutShort) {
      outcome = this.#interpret(cpu.run(budget))
    }
    while (this.#changedNothing(outcome)) {
      outcome = this.#interpret(cpu.run(start + budget - cpu.cycles))
    }
    this.#cutShort = outcome.reason === 'watchpoint'
    return outcome
  }

  /** Like `run`, but the clock goes on in a halt loop. */
  tick(budget: number): Outcome {
    return this.#faulted() ?? this.#interpret(this.cpu.tick(budget))
  }

  /** A change from outside the program: a poke or a key. */
  write(address: number, value: number): void {
    this.cpu.ram[address] = toWord(value)
  }

  /** Writes the cells from `start` up to `end` as `ram` has them. */
  copyFrom(ram: Int32Array, start: number, end: number): void {
    this.cpu.ram.set(ram.subarray(start, end), start)
  }

  /** Runs with these stops alone, and no watchpoints. */
  runUnobserved(budget: number, stops: number[] = []): Outcome {
    const usual = { stops: this.stops, watched: this.watched }
    Object.assign(this, { stops, watched: [] })
    const outcome = this.run(budget)
    Object.assign(this, usual)
    return outcome
  }

  /** Starts afresh at `address`, with RAM as it is. */
  jump(address: number): void {
    this.cpu.pc = address
    this.fault = undefined
  }

  reset(): void {
    this.cpu.reset()
    this.heap?.clear()
    this.fault = undefined
  }

  /** Drops the stops, which belong to the old ROM. */
  load(program: Program, options?: { keepRam?: boolean }): void {
    this.#inspector = new CpuInspector(program, this.heap)
    this.cpu.load(this.#inspector.executable, options)
    if (options?.keepRam) this.heap?.followSwap()
    else this.heap?.clear()
    this.program = program
    this.fault = undefined
    this.#arm()
  }

  get stops(): number[] {
    return this.#stops
  }

  set stops(addresses: number[]) {
    this.#stops = addresses
    this.cpu.setStops([...this.#traps.keys(), ...addresses])
  }

  get watched(): number[] {
    return this.#watched
  }

  set watched(addresses: number[]) {
    this.#watched = addresses
    this.cpu.setWatchpoints(addresses)
  }

  callStack(): Frame[] {
    return this.fault?.stack ?? callStack(this.program, this.cpu)
  }

  leaks(): Leak[] {
    const { ram, a, d, pc } = this.cpu
    const isAtRest = this.fault !== undefined || this.#haltedAt === pc
    // In the middle of a statement, the only pointer to a block may be on its way to a variable.
    const inFlight = isAtRest
      ? []
      : [a, d, ...ram.subarray(THAT, STATIC_BASE), ...ram.subarray(ram[SP], ram[SP] + STACK_LAG)]
    return this.heap?.leaks({ code: this.#inspector.code, ram, pc }, inFlight) ?? []
  }

  /** The call stack at an instruction that cannot run. */
  protected stackAtBadAddress(): Frame[] {
    return this.callStack()
  }

  #arm(): void {
    this.cpu.setInspector(this.#inspector)
    this.#haltedAt = undefined
    this.#traps = new Map(this.program.traps.map((trap) => [trap.address, trap]))
    this.stops = []
  }

  /** The keyboard is watched for reads, and any other cell for changes. */
  #changedNothing(outcome: Outcome): boolean {
    if (outcome.reason !== 'watchpoint') return false
    return outcome.address !== KBD && outcome.previous === this.cpu.ram[outcome.address]
  }

  #faulted(): Outcome | undefined {
    return this.fault && { reason: 'fault', fault: this.fault }
  }

  #interpret(stop: Stop): Outcome {
    if (stop.reason === 'refused') return this.#raise(this.#inspector.mistake as MemoryMistake)
    if (stop.reason === 'halt') this.#haltedAt = this.cpu.pc
    if (stop.reason === 'stack-overflow') return this.#raise({ kind: stop.reason })
    if (stop.reason === 'bad-address') {
      return this.#raise(
        { kind: stop.reason, address: toWord(stop.address) },
        this.stackAtBadAddress(),
      )
    }
    const trap = stop.reason === 'stop' && this.#traps.get(this.cpu.pc)
    if (!trap) return stop
    const stack = this.callStack()
    const code = stack[0]?.arguments[0]?.value
    // A folder's own `Sys` often lacks `Sys.error`, and the code still says what went wrong.
    if (trap.kind === 'undefined-function' && trap.name === 'Sys.error' && code !== undefined) {
      return this.#raise({ kind: 'sys-error', code }, stack.slice(1))
    }
    // The trap stands in for the missing function, and the fault lies with its caller.
    if (trap.kind === 'undefined-function' && stack[0]?.function === trap.name) stack.shift()
    if (trap.kind !== 'sys-error') return this.#raise(trap, stack)
    this.#showError()
    return this.#raise({ kind: trap.kind, code: code ?? 0 }, stack)
  }

  #raise(cause: VmFaultCause, stack = this.callStack()): Outcome {
    const { pc } = this.cpu
    const fault = describeFault(cause, pc, stack)
    fault.source ??= sourceAt(this.program, pc)
    this.fault = fault
    if (this.heap && isHeapFull(fault)) this.fault = withLeaks(fault, this.leaks())
    return { reason: 'fault', fault: this.fault }
  }

  /** A copy of the machine does the printing, so that this one stays at the fault. */
  #showError(): void {
    const copy = new Cpu(this.program)
    copy.restore(this.cpu.snapshot())
    copy.run(ERROR_PRINTING_CYCLES)
    this.cpu.ram.set(copy.ram.subarray(SCREEN, KBD), SCREEN)
  }
}
