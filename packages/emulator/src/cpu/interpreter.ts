import {
  alu,
  computationOf,
  jumpTaken,
  READS_M,
  WRITES_A,
  WRITES_D,
  WRITES_M,
} from '@nandpack/core'
import { type Check, needsInspection } from './checks.ts'
import type { DecodedRom } from './decoded-rom.ts'
import type { MachineState } from './machine.ts'
import type { Profiler } from './profiler.ts'

/**
 * Runs at most `budget` instructions. Pauses at undecoded ones and before anything that `step` must
 * decide, so it may run none.
 *
 * This is one function, with numbers in place of named constants, because any host then keeps its
 * variables in registers and makes the switch a jump table. The cases are `FORMS`, 0x800 is
 * `HEAP_BASE` and 0x6000 is `KBD`.
 */
export function interpret(
  state: MachineState,
  budget: number,
  decoded: DecodedRom,
  profiler: Profiler | undefined,
): void {
  const { instructions, writeBias, lastReadable } = decoded
  const { rom, jumpTable, checks } = decoded.program
  const { ram } = state
  let a = state.a | 0
  let d = state.d | 0
  let pc = state.pc | 0
  // The start of the straight run of instructions since the last jump, and the cycles before it.
  let start = pc
  let spent = 0
  // A fused pair needs two cycles.
  let end = (pc + budget - 1) | 0

  run: while (pc < end) {
    const instruction = instructions[pc]
    if (instruction & 0x8000) {
      a = instruction >> 16
      pc++
    }
    const at = a & 0xffff
    let out = 0

    // biome-ignore format: one case a line reads as a table
    switch (instruction & 0xff) {
      /* pause  */ case 0: case 1: break run
      /* @      */ case 2: a = instruction >> 16; pc++; continue
      /* 0;JMP  */ case 4: break
      /* D;J    */ case 5: out = d; break
      /* D=A    */ case 6: d = a; pc++; continue
      /* A=A-1  */ case 7: a = (a - 1) << 16 >> 16; pc++; continue
      /* A=A+1  */ case 8: a = (a + 1) << 16 >> 16; pc++; continue
      /* D=M    */ case 9: if (at > lastReadable) break run; d = ram[at]; pc++; continue
      /* A=M    */ case 10: if (at >= 0x6000) break run; a = ram[at]; pc++; continue
      /* A=M-1  */ case 11: if (at >= 0x6000) break run; a = (ram[at] - 1) << 16 >> 16; pc++; continue
      /* A=M+1  */ case 12: if (at >= 0x6000) break run; a = (ram[at] + 1) << 16 >> 16; pc++; continue
      /* A=D+M  */ case 13: if (at >= 0x6000) break run; a = (d + ram[at]) << 16 >> 16; pc++; continue
      /* D=D+M  */ case 14: if (at >= 0x6000) break run; d = (d + ram[at]) << 16 >> 16; pc++; continue
      /* D=D-M  */ case 15: if (at >= 0x6000) break run; d = (d - ram[at]) << 16 >> 16; pc++; continue
      /* D=M-D  */ case 16: if (at >= 0x6000) break run; d = (ram[at] - d) << 16 >> 16; pc++; continue
      /* M=D    */ case 17:
        if (at >= 0x6000 || d + writeBias[at] > 0x7fff) break run
        ram[at] = d; pc++; continue
      /* M=M+1  */ case 18:
        if (at >= 0x6000) break run
        out = (ram[at] + 1) << 16 >> 16
        if (out + writeBias[at] > 0x7fff) break run
        ram[at] = out; pc++; continue
      /* M=D+M  */ case 19:
        if (at >= 0x6000) break run
        out = (ram[at] + d) << 16 >> 16
        if (out + writeBias[at] > 0x7fff) break run
        ram[at] = out; pc++; continue
      /* AM=M+1 */ case 20:
        if (at >= 0x6000) break run
        out = (ram[at] + 1) << 16 >> 16
        if (out + writeBias[at] > 0x7fff) break run
        a = ram[at] = out; pc++; continue
      /* AM=M-1 */ case 21:
        if (at >= 0x6000) break run
        out = (ram[at] - 1) << 16 >> 16
        if (out + writeBias[at] > 0x7fff) break run
        a = ram[at] = out; pc++; continue
      /* low:D=M */ case 22: if (at < 0x800 || at > lastReadable) break run; d = ram[at]; pc++; continue
      /* low:M=D */ case 23:
        if (at < 0x800 || at >= 0x6000 || d + writeBias[at] > 0x7fff) break run
        ram[at] = d; pc++; continue
      default: {
        const isChecked = (instruction & 0xff) === 24
        if (isChecked && needsInspection(checks?.[pc] as Check, a, ram, decoded.tags)) break run
        const word = rom[pc]
        if (word & (READS_M | WRITES_M) && at >= 0x6000) break run
        out = alu(computationOf(word), d, word & READS_M ? ram[at] : a)
        if (word & WRITES_M) {
          if (out + writeBias[at] > 0x7fff) break run
          ram[at] = out
        }
        if (word & WRITES_A) a = out
        if (word & WRITES_D) d = out
        if ((word & 7) === 0) { pc++; continue }
      }
    }

    if (jumpTaken(rom[pc++], out)) {
      profiler?.record(start, pc, state.cycles + spent)
      spent = (spent + pc - start) | 0
      const key = at & 0x7fff
      pc = start = jumpTable !== undefined && key < jumpTable.length ? jumpTable[key] | 0 : key
      end = (pc + budget - 1 - spent) | 0
      if (pc >= rom.length) break
    }
  }

  profiler?.record(start, pc, state.cycles + spent)
  state.a = a
  state.d = d
  state.pc = pc
  state.cycles += spent + pc - start
}
