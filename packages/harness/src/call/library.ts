import {
  ARG,
  counted,
  FRAME_SIZE,
  grouped,
  HEAP_BASE,
  LCL,
  type Program,
  quote,
  SP,
  STACK_BASE,
  STATIC_BASE,
  type Subroutine,
  subroutinesOf,
  suggest,
  toWord,
} from '@nandpack/core'
import { CountingProcessor } from '../coverage/counting-processor.ts'
import type { Whereabouts } from '../coverage/coverage.ts'
import { FaultError, formatStack } from '../fault/format.ts'
import type { HeapChecker } from '../memory/heap-checker.ts'
import { haltOf, returnWordOf } from '../stack/return-address.ts'
import { initsNeededBy } from './start-up.ts'

/** A machine of its own on which any function can be entered, with a stack of its own. */
export class Library {
  readonly functions: Map<string, Subroutine>
  readonly processor: CountingProcessor
  /** The ROM address of each function. */
  readonly entries = new Map<string, number>()
  readonly #inits = new Map<string, string[]>()
  readonly #halt: number
  /** `#halt` as a return address. */
  readonly #haltTarget: number

  constructor(program: Program, heap?: HeapChecker) {
    this.functions = subroutinesOf(program)
    this.processor = new CountingProcessor(program, heap)
    for (const { kind, name, address } of program.functions) {
      if (kind === 'function') this.entries.set(name, address)
    }
    this.#halt = haltOf(program) as number
    this.#haltTarget = returnWordOf(program, this.#halt)
  }

  get ram(): Int32Array {
    return this.processor.cpu.ram
  }

  /** From now on, what it runs counts for the coverage of these sources. */
  countFor(whereabouts: Whereabouts): void {
    this.processor.whereabouts = whereabouts
  }

  initsFor(name: string): string[] {
    const inits = this.#inits.get(name) ?? initsNeededBy(this.functions, name)
    this.#inits.set(name, inits)
    return inits
  }

  check(name: string, count: number): void {
    const callee = this.functions.get(name)
    if (!callee) {
      const remedy = suggest(String(name), this.functions.keys()) ?? ''
      throw new Error(`The program has no function ${quote(String(name))}. ${remedy}`.trim())
    }
    const { leastArguments } = callee
    const parameters = callee.arguments?.map(({ name }) => name)
    if (parameters && count !== parameters.length) {
      const list = parameters.length > 0 ? ` (${parameters.join(', ')})` : ''
      throw new Error(
        `${quote(name)} takes ${counted(parameters.length, 'argument')}${list}, not ${count}`,
      )
    }
    if (count < leastArguments) {
      throw new Error(
        `${quote(name)} uses ${counted(leastArguments, 'argument')}, and was given ${count}`,
      )
    }
    if (STACK_BASE + count + FRAME_SIZE > HEAP_BASE) {
      throw new Error(`The stack has no room for ${counted(count, 'argument')}`)
    }
  }

  /** Sets the machine at the start of a call, with nothing else on the stack. */
  enter(name: string, args: number[]): void {
    const { ram } = this
    ram.fill(0, 0, STATIC_BASE)
    ram.set([...args.map(toWord), this.#haltTarget, 0, 0, 0, 0], STACK_BASE)
    ram[ARG] = STACK_BASE
    ram[LCL] = ram[SP] = STACK_BASE + args.length + FRAME_SIZE
    this.processor.jump(this.entries.get(name) as number)
  }

  /** What the function that was entered has returned, once it has. */
  get result(): number | undefined {
    return this.processor.cpu.pc === this.#halt ? this.ram[STACK_BASE] : undefined
  }

  /** Throws unless the function returns within `budget` cycles. */
  invoke(name: string, args: number[], budget: number): number {
    this.check(name, args.length)
    this.enter(name, args)
    const { processor } = this
    const outcome = processor.run(budget)
    if (outcome.reason === 'fault') throw new FaultError(outcome.fault)
    if (this.result !== undefined) return this.result
    const why =
      outcome.reason === 'halt'
        ? 'halted the machine instead of returning'
        : `did not return within ${grouped(budget)} cycles, the limit set by \`callCycles\``
    throw new Error([`${quote(name)} ${why}`, ...formatStack(processor.callStack())].join('\n'))
  }
}
