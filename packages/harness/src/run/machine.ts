import { followProgram, KBD, latestProgram, type Program } from '@nandpack/core'
import { screenPixels } from '../screen/pixels.ts'
import type {
  Fault,
  Key,
  Machine,
  Registers,
  Reload,
  ReloadListener,
  RunOptions,
  RunResult,
  TypeOptions,
} from '../types/run.ts'
import { checkAddress, checkWord, dataAddress, unknownSymbol } from './addresses.ts'
import { budgetOf } from './budget.ts'
import { requireKeyCode } from './keys.ts'
import { type Outcome, Processor } from './processor.ts'
import { resultOf } from './result.ts'
import { Typist } from './typist.ts'

/** Runs a program and nothing more, so a bundle that uses it has no compiler and no debugger. */
export function createMachine(program: Program): Machine {
  return new HackMachine(new Processor(currentVersion(program)))
}

export function currentVersion(program: Program): Program {
  if (ArrayBuffer.isView(program?.rom)) return latestProgram(program)
  throw new TypeError('Expected a program: the default import of a folder, or what `compile` gives')
}

export class HackMachine implements Machine {
  protected readonly typist = new Typist()
  readonly #processor: Processor
  readonly #listeners = new Set<ReloadListener>()
  /** Undefined once disposed. */
  #unfollow: (() => void) | undefined

  /** `followed` is the program as it was imported, where the processor runs another build of it. */
  constructor(processor: Processor, followed = processor.program) {
    this.#processor = processor
    this.#follow(followed)
  }

  get program(): Program {
    return this.#processor.program
  }

  get cycles(): number {
    return this.#processor.cpu.cycles
  }

  get registers(): Registers {
    const { a, d, pc } = this.#processor.cpu
    return { a, d, pc }
  }

  get ram(): Machine['ram'] {
    return this.#processor.cpu.ram
  }

  get fault(): Fault | undefined {
    return this.#processor.fault
  }

  run(options?: RunOptions): RunResult {
    const start = this.cycles
    return this.result(this.advance(budgetOf(options)), start)
  }

  step(): RunResult {
    return this.run({ cycles: 1 })
  }

  peek(address: number | string): number {
    return this.ram[this.addressOf(address)]
  }

  poke(address: number | string, value: number): void {
    this.#processor.write(this.addressOf(address), checkWord(value))
  }

  addressOf(target: number | string): number {
    if (typeof target !== 'string') return checkAddress(target)
    const address = dataAddress(this.program, target)
    if (address === undefined) throw unknownSymbol(this.program, target)
    return address
  }

  reset(): void {
    this.typist.clear()
    this.#processor.reset()
  }

  keyDown(key: Key): void {
    this.#processor.write(KBD, requireKeyCode(key))
    this.typist.clear()
  }

  keyUp(): void {
    this.keyDown(0)
  }

  press(key: Key, options?: TypeOptions): RunResult {
    return this.#type([key], options)
  }

  type(text: string, options?: TypeOptions): RunResult {
    return this.#type([...text.replace(/\r\n?/g, '\n')], options)
  }

  pixels(): Uint8Array {
    return screenPixels(this.ram)
  }

  load(program: Program): Reload {
    const next = currentVersion(program)
    if (this.#unfollow) this.#follow(next)
    return this.#reload(next)
  }

  onReload(listener: ReloadListener): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  dispose(): void {
    this.#unfollow?.()
    this.#unfollow = undefined
    this.#listeners.clear()
  }

  /** Runs, typing whatever keys are waiting. */
  protected advance(budget: number): Outcome {
    const end = this.cycles + budget
    const typing = this.typist.busy ? this.typist.run(this.#processor, budget) : undefined
    return typing && typing.reason !== 'limit' ? typing : this.#processor.run(end - this.cycles)
  }

  protected result(outcome: Outcome, start: number): RunResult {
    return resultOf(outcome, this.cycles - start)
  }

  /** Puts a new program in the machine. */
  protected install(program: Program): Reload {
    this.typist.clear()
    this.#processor.load(program)
    return { kind: 'restarted' }
  }

  #type(keys: Key[], options?: TypeOptions): RunResult {
    const budget = budgetOf(options)
    const cycles = options?.cyclesPerKey
    this.typist.add(keys.map(requireKeyCode), cycles === undefined ? cycles : budgetOf({ cycles }))
    const start = this.cycles
    return this.result(this.typist.run(this.#processor, budget), start)
  }

  #follow(program: Program): void {
    this.#unfollow?.()
    this.#unfollow = followProgram(program, (next) => this.#reload(next))
  }

  #reload(program: Program): Reload {
    const reload = this.install(program)
    for (const listener of [...this.#listeners]) listener(program, reload)
    return reload
  }
}
