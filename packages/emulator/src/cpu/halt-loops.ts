import {
  HEAP_BASE,
  isAInstruction,
  jumpDestination,
  SP,
  STACK_BASE,
  STATIC_BASE,
  TEMP,
  TEMP_COUNT,
} from '@nandpack/core'
import { type ReadCell, repeatingLap } from './lap.ts'
import type { Executable, MachineState } from './machine.ts'

const HEAD = 1
/** The target of a backward jump that is not yet ruled out. */
const UNTRIED = 2

/**
 * Finds loops that never end and do nothing: `@L 0;JMP`, and also `while (true) {}` as any VM
 * translator emits it. Whether an address may head one depends on the ROM alone, so every tier
 * pauses at the same places. `period` then decides from the machine's real state.
 */
export class HaltLoops {
  readonly #program: Executable
  /** By address: `HEAD`, `UNTRIED` or 0. */
  readonly suspects: Uint8Array
  /** By address: the A of the backward jump that made it a suspect. */
  readonly #literals: Uint16Array

  constructor(program: Executable) {
    const { rom } = program
    this.#program = program
    this.suspects = new Uint8Array(rom.length)
    this.#literals = new Uint16Array(rom.length)
    // Every first run waits for this loop, so most words meet no call.
    for (let address = 1; address < rom.length; address++) {
      if (rom[address] < 0x8000 || (rom[address] & 7) === 0) continue
      const literal = rom[address - 1]
      const target = isAInstruction(literal) ? jumpDestination(program, literal) : Infinity
      if (target > address) continue
      this.#literals[target] = literal
      this.suspects[target] = UNTRIED
    }
  }

  mayStartAt(address: number): boolean {
    const { suspects } = this
    if (suspects[address] === UNTRIED) {
      const a = this.#literals[address]
      const lap = repeatingLap(this.#program, address, a, ARBITRARY_D, arbitraryCell)
      suspects[address] = lap ? HEAD : 0
    }
    return suspects[address] === HEAD
  }

  /** The cycles in a lap of the halt loop that the machine is at the head of, if it is. */
  period({ ram, a, d, pc }: MachineState): number | undefined {
    if (!this.mayStartAt(pc)) return
    const lap = repeatingLap(this.#program, pc, a, d, (address) => ram[address])
    if (!lap) return
    // What VM code leaves in its scratch cells is no result. Any other write is waited for.
    const isVmCode = lap.written.has(SP) && ram[SP] >= STACK_BASE
    for (const [address, { value }] of lap.written) {
      if (value !== ram[address] && !(isVmCode && isScratch(address, ram[SP]))) return
    }
    return lap.cycles
  }
}

/** R13 to R15, and the free part of the stack. */
function isScratch(address: number, sp: number): boolean {
  if (address >= TEMP + TEMP_COUNT && address < STATIC_BASE) return true
  return address >= sp && address < HEAP_BASE
}

const ARBITRARY_D = 777

/** RAM in which every cell is a good pointer and SP is in the stack. */
const arbitraryCell: ReadCell = (address) => STACK_BASE + 44 + ((address * 97) % 1500)
