import { ARG, counted, grouped, type Program, quote } from '@nandpack/core'
import type { Snapshot } from '@nandpack/emulator'
import { type Fault, Library, OS_INITS, type Outcome, Typist } from '@nandpack/harness'
import { Breach, callText } from './contract.ts'
import { GuardedHeap } from './guarded-heap.ts'

/** Many times what the book's algorithms take for anything but drawing. */
const USUAL_BUDGET = 30_000_000

/** Longer than any string that a clause makes. */
const LONGEST_TEXT = 500

export interface CallOptions {
  /** The call as a message shows it, where its words would say little. */
  text?: string
  budget?: number
  /** Typed at the function's own pace. */
  keys?: number[]
}

interface Setting {
  /** The one that holds the class under test. */
  file: string
  ownsMemory: boolean
  /** Those that `Sys.init` has to call, given the user's other classes. */
  neededInits: string[]
}

/** Told of a function's first argument as the function is entered. It may give another. */
type Hook = (argument: number) => number | undefined

/** A machine with one class of the user's among bundled ones, on which functions are called. */
export class Bench {
  /** Undefined where the user's own `Memory` is linked. */
  heap: GuardedHeap | undefined
  /** What the last call took. */
  cycles = 0
  /** Whether blocks allocated after a `restart` hold rubbish. */
  isLittered = false
  readonly neededInits: string[]
  /** The functions that have been called from outside. */
  readonly called = new Set<string>()
  readonly #library: Library
  readonly #file: string
  #hooks = new Map<number, Hook>()
  #started: { snapshot: Snapshot; heap?: GuardedHeap } | undefined
  #text = (): string => ''

  constructor(program: Program, { file, ownsMemory, neededInits }: Setting) {
    this.neededInits = neededInits
    this.#library = new Library(program)
    this.#file = file
    if (!ownsMemory) this.heap = new GuardedHeap(this.ram)
  }

  get ram(): Int32Array {
    return this.#library.ram
  }

  get functions(): Library['functions'] {
    return this.#library.functions
  }

  /** Runs every `init`. Those beyond the book's five come once memory and arithmetic work. */
  start(): void {
    const others = [...this.functions.keys()].filter(
      (name) => /^(?!Sys\.)\w+\.init$/.test(name) && !OS_INITS.includes(name),
    )
    this.#guardHeap()
    for (const init of OS_INITS.toSpliced(2, 0, ...others)) {
      const subroutine = this.functions.get(init)
      if (subroutine && !subroutine.leastArguments && !subroutine.arguments?.length) this.call(init)
    }
    this.#started = { snapshot: this.#library.processor.cpu.snapshot(), heap: this.heap }
  }

  /** Goes back to just after `start`. */
  restart(): void {
    if (!this.#started) return
    const { snapshot, heap } = this.#started
    this.#library.processor.cpu.restore(snapshot)
    this.heap = heap && new GuardedHeap(this.ram, heap, this.isLittered)
    this.#guardHeap()
  }

  /** Until the next `restart`. */
  onEntry(name: string, hook: Hook): void {
    const address = this.#library.entries.get(name)
    if (address === undefined) return
    this.#hooks.set(address, hook)
    this.#library.processor.stops = [...this.#hooks.keys()]
  }

  /** The result of a function that must return. */
  call(name: string, args: number[] = [], options: CallOptions = {}): number {
    const result = this.attempt(name, args, options)
    if (result !== undefined) return result
    const hasHalted = this.cycles < (options.budget ?? USUAL_BUDGET)
    const why = hasHalted
      ? 'never returns: it stays in a loop that changes nothing'
      : `has not returned after ${grouped(this.cycles)} cycles`
    throw new Breach('os-hung', `${this.#text()} ${why}`, this.#lineIn(this.#stack()))
  }

  /** The function's result, or undefined if it halts or is still running. */
  attempt(name: string, args: number[], options: CallOptions): number | undefined {
    this.#text = (): string => options.text ?? callText(name, ...args)
    this.#requireFunction(name, args.length)
    this.called.add(name)
    this.#library.enter(name, args)
    return this.resume(options)
  }

  /** Lets a function that was still running go on. */
  resume({ budget = USUAL_BUDGET, keys = [] }: CallOptions): number | undefined {
    const { processor } = this.#library
    const { cpu } = processor
    const start = cpu.cycles
    const typist = new Typist()
    typist.add(keys)
    let outcome: Outcome
    do {
      const left = start + budget - cpu.cycles
      outcome = typist.busy ? typist.run(processor, left) : processor.run(left)
      if (outcome.reason === 'stop') this.#runHook()
    } while (['stop', 'limit'].includes(outcome.reason) && cpu.cycles < start + budget)
    this.cycles = cpu.cycles - start
    if (outcome.reason === 'fault') throw this.#breachAt(outcome.fault)
    this.heap?.check(this.#text)
    return this.#library.result
  }

  /** A string made by whichever `String` is linked. */
  string(text: string, capacity = Math.max(text.length, 1)): number {
    const string = this.call('String.new', [capacity])
    for (const character of text) {
      const code = character.charCodeAt(0)
      const text = `${callText('appendChar', code)} on a string of capacity ${capacity}`
      this.call('String.appendChar', [string, code], { text })
    }
    return string
  }

  /** The characters of a string, by its own `length` and `charAt`. */
  textOf(string: number, what: string): string {
    const length = this.call('String.length', [string], { text: `\`length()\` of ${what}` })
    if (length < 0 || length > LONGEST_TEXT) {
      throw new Breach('os-wrong-result', `\`length()\` of ${what} gives ${length}`)
    }
    const codes = Array.from({ length }, (_, index) =>
      this.call('String.charAt', [string, index], { text: `\`charAt(${index})\` of ${what}` }),
    )
    return String.fromCharCode(...codes)
  }

  /** The words that a step leaves allocated. It runs twice, since a class may keep a buffer. */
  leakOf(step: () => void): number {
    const inUse = (): number => [...(this.heap?.blocks.values() ?? [])].reduce((a, b) => a + b, 0)
    step()
    const before = inUse()
    step()
    return inUse() - before
  }

  #guardHeap(): void {
    const { heap } = this
    this.#hooks = new Map()
    this.#library.processor.stops = []
    if (!heap) return
    this.onEntry('Memory.alloc', (size) => heap.alloc(size, this.#text))
    this.onEntry('Memory.deAlloc', (address) => void heap.free(address, this.#text))
  }

  #runHook(): void {
    const { ram } = this
    try {
      const hook = this.#hooks.get(this.#library.processor.cpu.pc)
      const replacement = hook?.(ram[ram[ARG]])
      if (replacement !== undefined) ram[ram[ARG]] = replacement
    } catch (thrown) {
      if (!(thrown instanceof Breach)) throw thrown
      throw new Breach(thrown.mistake, thrown.message, this.#lineIn(this.#stack()))
    }
  }

  #requireFunction(name: string, count: number): void {
    const callee = this.functions.get(name)
    if (!callee) throw new Breach('os-missing', `${quote(name)} is not defined`)
    const taken = callee.arguments?.length ?? Math.max(callee.leastArguments, count)
    if (taken === count) return
    const words = `${counted(taken, 'argument')}, counting any \`this\``
    throw new Breach('os-missing', `${quote(name)} takes ${words}, and the book's takes ${count}`)
  }

  #stack(): Fault['stack'] {
    return this.#library.processor.callStack()
  }

  #lineIn(stack: Fault['stack']): number | undefined {
    return stack.find(({ source }) => source?.file === this.#file)?.source?.line
  }

  #breachAt({ message, stack }: Fault): Breach {
    return new Breach('os-fault', `${this.#text()} stops: ${message}`, this.#lineIn(stack))
  }
}
