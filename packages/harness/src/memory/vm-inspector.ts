import { type Access, type ClassInfo, SP, STATIC_BASE, stemOf, toWord } from '@nandpack/core'
import { type MemoryMistake, type ReferenceVm, VmAction, type VmCode } from '@nandpack/emulator'
import { describeClass, findAccesses, type VmModule } from '@nandpack/vm'
import type { Code, Place } from './code.ts'
import type { HeapChecker } from './heap-checker.ts'
import { nullMistake } from './null.ts'
import { HEAP_FUNCTIONS, isChecked, isOwnEntry } from './scope.ts'

/** Makes the same checks on the reference VM, where an address is the index of an instruction. */
export class VmInspector implements Code {
  readonly staticOwners: string[] = []
  readonly #modules: VmModule[]
  readonly #code: VmCode
  readonly #heap: HeapChecker | undefined
  readonly #accesses: (Access | undefined)[]
  readonly #classes: ClassInfo[] = []
  /** By module, and then by index. */
  readonly #statics: number[][]

  constructor(modules: VmModule[], code: VmCode, heap?: HeapChecker) {
    this.#modules = modules
    this.#code = code
    this.#heap = heap
    this.#statics = modules.map(() => [])
    const found = modules.map(findAccesses)
    this.#accesses = code.instructions.map(({ command, module, index, owner = '', target }) => {
      if (!command) return undefined
      if ('segment' in command && command.segment === 'static') {
        this.#statics[module][command.index] = target
        this.staticOwners[target - STATIC_BASE] = stemOf(modules[module].source.name)
      }
      const access = found[module].get(index)
      return access && isChecked(access, owner, modules[module].source.name) ? access : undefined
    })
  }

  inspect({ ram, pc, instruction }: ReferenceVm): MemoryMistake | undefined {
    const { action, target, operand, owner = '' } = instruction
    const heap = this.#heap
    const access = this.#accesses[pc]
    const isEntry = heap && action === VmAction.function && HEAP_FUNCTIONS.includes(owner)
    if (!access && !isEntry) return undefined
    const moment = { code: this, ram, pc }
    if (!access) return heap?.enter(moment, owner)
    if (access.kind === 'return') return heap?.leave(moment, ram[ram[SP] - 1])
    const isThrough = action === VmAction.pushThrough || action === VmAction.popThrough
    const address = isThrough ? toWord(ram[target] + operand) : target
    const isWrite = instruction.command?.op === 'pop'
    return (
      nullMistake(moment, access, address, isWrite) ??
      heap?.access(moment, access, address, isWrite)
    )
  }

  placeAt(address: number): Place | undefined {
    const { command, module, index, owner } = this.#code.instructions[address] ?? {}
    if (!command || owner === undefined) return undefined
    this.#classes[module] ??= describeClass(this.#modules[module])
    const source = { file: this.#modules[module].source.name, line: command.line }
    return { ...source, function: owner, command: index, owner: this.#classes[module] }
  }

  functionAt(address: number): string | undefined {
    return this.#code.instructions[address]?.owner
  }

  callBefore(returnWord: number): number {
    return (returnWord & 0xffff) - 1
  }

  staticAt(address: number, index: number): number {
    return this.#statics[this.#code.instructions[address].module][index]
  }

  freesOtherwise(): boolean {
    return this.#code.instructions.some(
      ({ command, owner = '' }) => command?.op === 'call' && isOwnEntry(owner, command.name),
    )
  }
}
