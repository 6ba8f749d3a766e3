import { alu, jumpTaken, KBD, RAM_SIZE } from '@nandpack/core'
import type { Check } from '../checks.ts'
import type { Executable, MachineState, Stop } from '../machine.ts'

/** The machine's rules, one instruction at a time, knowing nothing of halt loops. */
export class Model implements MachineState {
  readonly ram = new Int32Array(RAM_SIZE)
  a = 0
  d = 0
  pc = 0
  cycles = 0

  constructor(readonly program: Executable) {}

  /** Whether the next instruction is one that an inspector with these tags must see. */
  isSuspect({ always, low, tagged, base }: Check, tags: Int16Array): boolean {
    const { a, ram } = this
    const cell = base && (base.pointer === undefined ? 0 : ram[base.pointer]) + base.offset
    const origin = cell === undefined ? 0 : (ram[cell & 0xffff] ?? -1)
    const isLow = !!low && a >= low.min && a <= low.max && origin === 0
    const [own, other] = [a, origin].map((address) => tags[address & 0xffff])
    return !!always || isLow || (!!tagged && (own < 0 || (!!base && other !== 0 && other !== own)))
  }

  step(watchpoints: number[]): Stop | undefined {
    const { rom, jumpTable, stackLimit = Infinity } = this.program
    const { pc: writer, ram } = this
    const word = rom[writer]
    const bit = (index: number): boolean => ((word >> index) & 1) === 1
    const address = this.a & 0xffff
    let stop: Stop | undefined
    if (bit(15)) {
      if ((bit(12) || bit(3)) && address > KBD) return { reason: 'bad-address', address }
      const previous = ram[address]
      const out = alu(word >> 6, this.d, bit(12) ? previous : this.a)
      if (bit(3) && address === 0 && previous <= stackLimit && out > stackLimit) {
        return { reason: 'stack-overflow' }
      }
      if (bit(address === KBD ? 12 : 3) && watchpoints.includes(address)) {
        stop = { reason: 'watchpoint', address, previous, writer }
      }
      if (bit(3) && address !== KBD) ram[address] = out
      if (bit(4)) this.d = out
      if (bit(5)) this.a = out
      const target = address & 0x7fff
      this.pc = jumpTaken(word & 7, out) ? (jumpTable?.[target] ?? target) : writer + 1
    } else {
      this.a = word
      this.pc++
    }
    this.cycles++
    return stop
  }
}
