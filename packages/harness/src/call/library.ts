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
import { FaultError, formatStack } from '../fault/format.ts'
import { Processor } from '../run/processor.ts'
import { haltOf, returnWordOf } from '../stack/return-address.ts'
import { initsNeededBy } from './start-up.ts'

/** A machine of its own on which any function can be entered, with a stack of its own. */
export class Library {
  readonly functions: Map<string, Subroutine>
  readonly #processor: Processor
  readonly #entries = new Map<string, number>()
  readonly #inits = new Map<string, string[]>()
  readonly #halt: number
  /** `#halt` as a return address. */
  readonly #haltTarget: number

  constructor(program: Program) {
    this.functions = subroutinesOf(program)
    this.#processor = new Processor(program)
    for (const { kind, name, address } of program.functions) {
      if (kind === 'function') this.#entries.set(name, address)
    }
    this.#halt = haltOf(program) as number
    this.#haltTarget = returnWordOf(program, this.#halt)
  }

  get ram(): Int32Array {
    return this.#processor.cpu.ram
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

  /** Throws unless the function returns within `budget` cycles. */
  invoke(name: string, args: number[], budget: number): number {
    this.check(name, args.length)
    const processor = this.#processor
    const { cpu } = processor
    const { ram } = cpu
    ram.fill(0, 0, STATIC_BASE)
    ram.set([...args.map(toWord), this.#haltTarget, 0, 0, 0, 0], STACK_BASE)
    ram[ARG] = STACK_BASE
    ram[LCL] = ram[SP] = STACK_BASE + args.length + FRAME_SIZE
    processor.jump(this.#entries.get(name) as number)

    const outcome = processor.run(budget)
    if (outcome.reason === 'fault') throw new FaultError(outcome.fault)
    if (cpu.pc === this.#halt) return ram[STACK_BASE]
    const why =
      outcome.reason === 'halt'
        ? 'halted the machine instead of returning'
        : `did not return within ${grouped(budget)} cycles, the limit set by \`callCycles\``
    throw new Error([`${quote(name)} ${why}`, ...formatStack(processor.callStack())].join('\n'))
  }
}
