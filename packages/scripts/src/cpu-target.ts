import {
  isAInstruction,
  jumpOf,
  MAX_LITERAL,
  type Program,
  RAM_SIZE,
  ROM_SIZE,
  toWord,
} from '@nandpack/core'
import { CountingProcessor, checkable, type Fault, HeapChecker, type Leak } from '@nandpack/harness'
import type { Folder } from './folder.ts'
import { nothingLoaded } from './problems.ts'
import { ScriptError } from './script-error.ts'
import {
  checkIndex,
  clearScreen,
  ramCell,
  type ScriptVariable,
  splitIndex,
  type Target,
} from './target.ts'
import type { ScriptOptions } from './types.ts'

const isJump = (word: number): boolean => !isAInstruction(word) && jumpOf(word) !== 0

export class CpuTarget implements Target {
  readonly unit = 'cycles'
  readonly variableNames = ['A', 'D', 'PC', 'RAM[i]', 'ROM[i]', 'time']
  readonly #folder: Folder
  readonly #checksMemory: boolean
  #processor: CountingProcessor | undefined
  #ram: Int32Array = new Int32Array(RAM_SIZE)
  /** The script's own copy of the ROM, from the first `set ROM[i]` until it next steps. */
  #patched: Uint16Array | undefined
  #romLength = 0
  /** Whether the program has come to a halt loop. The clock may stop anywhere in its lap. */
  #halted = false

  constructor(folder: Folder, { checkMemory = false }: ScriptOptions) {
    this.#checksMemory = checkMemory
    this.#folder = folder
  }

  get loaded(): boolean {
    return this.#processor !== undefined
  }

  get fault(): Fault | undefined {
    return this.#processor?.fault
  }

  /** Compiled code always has a halt loop. Assembly has one only if its author wrote it. */
  get runsForEver(): boolean {
    const { rom, functions } = this.#running.program
    const jumpsToItself = (word: number, address: number): boolean =>
      (word === address || word === address + 1) && isJump(rom[address + 1] ?? 0)
    return functions.length === 0 && !rom.some(jumpsToItself)
  }

  load(name?: string): void {
    const built = this.#folder.program(name)
    const heap = this.#checksMemory && built.statics ? new HeapChecker() : undefined
    const program = heap ? checkable(built) : built
    this.#processor = new CountingProcessor(program, heap)
    this.#processor.whereabouts = this.#folder.whereabouts
    this.#processor.cpu.ram.set(this.#ram)
    this.#ram = this.#processor.cpu.ram
    this.#patched = undefined
    this.#romLength = program.rom.length
    this.#halted = false
    clearScreen(this.#ram)
  }

  leaks(): Leak[] | undefined {
    return this.#processor?.heap && this.#processor.leaks()
  }

  resetRam(): void {
    this.#processor?.heap?.clear()
    this.#ram.fill(0)
  }

  variable(name: string): ScriptVariable | undefined {
    if (name === 'time') return { get: () => this.#running.cpu.cycles }
    if (name === 'A') return this.#register('a', toWord)
    if (name === 'D') return this.#register('d', toWord)
    if (name === 'PC') return this.#register('pc', (value) => checkIndex(name, value, MAX_LITERAL))
    const [array, index = 0] = splitIndex(name) ?? []
    if (array === 'ROM') return this.#romCell(checkIndex(name, index, MAX_LITERAL))
    if (array !== 'RAM') return undefined
    return ramCell(
      name,
      () => this.#ram,
      () => index,
    )
  }

  step(count: number): void {
    const processor = this.#running
    if (this.#patched) {
      const program: Program = {
        ...processor.program,
        rom: this.#patched.slice(0, this.#romLength),
      }
      processor.load(program, { keepRam: true })
      this.#patched = undefined
      this.#halted = false
    }
    if (processor.tick(count).reason === 'halt') this.#halted = true
  }

  stepUntilWritten(cells: string[], most: number): number | undefined {
    const indexed = cells.map(splitIndex)
    if (!indexed.every((cell) => cell?.[0] === 'RAM')) return undefined
    const processor = this.#running
    const start = processor.cpu.cycles
    processor.watched = indexed.map((cell) => cell?.[1] as number)
    this.step(most)
    processor.watched = []
    return processor.cpu.cycles - start
  }

  finish(most: number): number | undefined {
    if (this.#halted) return 0
    const { cpu } = this.#running
    const start = cpu.cycles
    return this.#running.run(most).reason === 'halt' ? cpu.cycles - start : undefined
  }

  get #running(): CountingProcessor {
    if (this.#processor) return this.#processor
    throw new ScriptError(nothingLoaded())
  }

  #register(register: 'a' | 'd' | 'pc', accept: (value: number) => number): ScriptVariable {
    return {
      get: () => this.#running.cpu[register],
      set: (value): void => {
        this.#running.cpu[register] = accept(value)
        if (register === 'pc') this.#halted = false
      },
    }
  }

  #romCell(address: number): ScriptVariable {
    return {
      get: () => toWord((this.#patched ?? this.#running.program.rom)[address] ?? 0),
      set: (value): void => {
        const { rom } = this.#running.program
        if (!this.#patched) {
          this.#patched = new Uint16Array(Math.max(rom.length, ROM_SIZE))
          this.#patched.set(rom)
        }
        this.#patched[address] = value
        this.#romLength = Math.max(this.#romLength, address + 1)
      },
    }
  }
}
