import { type Program, WRITES_M } from '@nandpack/core'
import type { Inspector, MachineState, MemoryMistake, Tags } from '@nandpack/emulator'
import type { Code } from './code.ts'
import type { HeapChecker } from './heap-checker.ts'
import { nullMistake } from './null.ts'
import { reservedAddress } from './reserved-cells.ts'
import { checksOf, type RomChecks } from './rom-checks.ts'

/** Makes the memory checks of one program on the CPU. */
export class CpuInspector implements Inspector {
  readonly code: Code
  /** The program, with the checks that the CPU is to make. */
  readonly executable: Program & Pick<RomChecks, 'checks'>
  readonly tags: Tags | undefined
  /** Why it last refused. */
  mistake: MemoryMistake | undefined
  readonly #rom: RomChecks
  readonly #heap: HeapChecker | undefined

  constructor(program: Program, heap?: HeapChecker) {
    this.#rom = checksOf(program, heap !== undefined)
    this.#heap = heap
    this.code = this.#rom.code
    this.executable = { ...program, checks: this.#rom.checks }
    this.tags = heap?.tags
  }

  allows(state: MachineState): boolean {
    this.mistake = this.#inspect(state)
    return this.mistake === undefined
  }

  save(): unknown {
    return this.#heap?.save()
  }

  restore(saved: unknown): void {
    this.#heap?.restore(saved)
  }

  #inspect({ ram, a, d, pc, cycles }: MachineState): MemoryMistake | undefined {
    const { code, accesses, entries, reserved } = this.#rom
    if (reserved.size > 0) return reserved.has(a) ? reservedAddress(this.executable, a) : undefined
    const heap = this.#heap
    const moment = { code, ram, pc }
    heap?.catchUp(cycles)
    const entered = heap && entries[pc]
    const mistake = entered === undefined ? undefined : heap?.enter(moment, entered)
    const access = accesses[pc]
    if (mistake || !access) return mistake
    if (access.kind === 'return') return heap?.leave(moment, d)
    const isWrite = (this.executable.rom[pc] & WRITES_M) !== 0
    return nullMistake(moment, access, a, isWrite) ?? heap?.access(moment, access, a, isWrite)
  }
}
