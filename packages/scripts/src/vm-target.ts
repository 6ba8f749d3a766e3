import { ENTRY, LCL, quote, RAM_SIZE, SP, TEMP, TEMP_COUNT } from '@nandpack/core'
import { ReferenceVm } from '@nandpack/emulator'
import {
  countCommands,
  describeFault,
  type Fault,
  HeapChecker,
  isHeapFull,
  type Leak,
  VmInspector,
  vmCallStack,
  withLeaks,
} from '@nandpack/harness'
import { SEGMENT_POINTERS, type VmModule } from '@nandpack/vm'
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

const POINTERS = new Map<string, number>(Object.entries(SEGMENT_POINTERS))

export class VmTarget implements Target {
  readonly unit = 'VM steps'
  readonly variableNames = [
    'sp',
    ...[...POINTERS.keys()].flatMap((name) => [name, `${name}[i]`]),
    ...['temp[i]', 'RAM[i]', 'currentFunction', 'line'],
  ]
  fault: Fault | undefined
  falseStart: string | undefined
  readonly #folder: Folder
  readonly #heap: HeapChecker | undefined
  #inspector: VmInspector | undefined
  #vm: ReferenceVm | undefined
  #modules: VmModule[] = []
  #ram: Int16Array = new Int16Array(RAM_SIZE)
  /** Whether the last steps ended in a halt. */
  #halted = false

  constructor(folder: Folder, { checkMemory }: ScriptOptions) {
    this.#heap = checkMemory ? new HeapChecker() : undefined
    this.#folder = folder
  }

  get loaded(): boolean {
    return this.#vm !== undefined
  }

  load(name?: string): void {
    this.#modules = this.#folder.modules(name)
    this.#vm = new ReferenceVm(this.#modules, {
      bootstrap: 'script',
      inspect: (vm) => this.#inspector?.inspect(vm),
    })
    this.#inspector = new VmInspector(this.#modules, this.#vm.code, this.#heap)
    this.#heap?.clear()
    countCommands(this.#vm, this.#modules, this.#folder.whereabouts)
    this.#vm.ram.set(this.#ram.subarray(TEMP), TEMP)
    this.#ram = this.#vm.ram
    this.#halted = false
    clearScreen(this.#ram)
  }

  leaks(): Leak[] | undefined {
    const code = this.#inspector
    return code && this.#heap?.leaks({ code, ram: this.#ram, pc: this.#running.pc })
  }

  resetRam(): void {
    this.#heap?.clear()
    this.#ram.fill(0)
  }

  variable(name: string): ScriptVariable | undefined {
    if (name === 'currentFunction') return { get: () => this.#currentFunction }
    if (name === 'line') {
      return {
        get: () => this.#running.line,
        set: (value): void => {
          this.#running.pc = checkIndex(name, value, this.#running.code.commandCount - 1)
        },
      }
    }
    const address = this.#addressOf(name)
    return address && ramCell(name, () => this.#ram, address)
  }

  step(count: number): void {
    const vm = this.#running
    if (vm.steps === 0) this.falseStart = missingFrame(vm)
    this.#halted = vm.run(count) === 'halt'
    if (vm.fault) this.fault = describeFault(vm.fault, vm.pc, vmCallStack(vm, this.#modules))
    const leaks = isHeapFull(this.fault) && this.leaks()
    if (this.fault && leaks) this.fault = withLeaks(this.fault, leaks)
  }

  finish(most: number): number | undefined {
    if (this.#halted) return 0
    const vm = this.#running
    const start = vm.steps
    return vm.run(most) === 'halt' ? vm.steps - start : undefined
  }

  get #running(): ReferenceVm {
    if (this.#vm) return this.#vm
    throw new ScriptError(nothingLoaded())
  }

  /** As in the course's emulator, a function is not current until its `function` has run. */
  get #currentFunction(): string {
    const { instruction, code, previous } = this.#running
    const current =
      instruction.command?.op === 'function' ? code.instructions[previous] : instruction
    return current?.owner ?? ''
  }

  #addressOf(name: string): (() => number) | undefined {
    const pointer = name === 'sp' ? SP : POINTERS.get(name)
    if (pointer !== undefined) return () => pointer
    const [array = '', index = 0] = splitIndex(name) ?? []
    if (array === 'RAM') return () => index
    if (array === 'temp') return () => TEMP + checkIndex(name, index, TEMP_COUNT - 1)
    const base = POINTERS.get(array)
    return base === undefined ? undefined : () => this.#ram[base] + index
  }
}

/** With no bootstrap to call it, the first function has only the frame that the script sets up. */
function missingFrame({ instruction, code, ram }: ReferenceVm): string | undefined {
  const { command } = instruction
  if (command?.op !== 'function' || code.functions.has(ENTRY) || ram[LCL] !== 0) return undefined
  return `There is no \`${ENTRY}\` and the script does not set \`local\`, so ${quote(command.name)} started with no frame`
}
