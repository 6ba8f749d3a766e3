import {
  ARG,
  CLOCK_RATE,
  FRAME_SIZE,
  jumpDestination,
  KBD,
  LCL,
  SP,
  STACK_BASE,
} from '@nandpack/core'
import { Cpu, describeCause, type Stop } from '@nandpack/emulator'
import type { Playable, RunOptions, RunResult } from '@nandpack/harness'
import type { Cartridge, OwnWait } from '../cartridge.ts'

/** The bare CPU with a cartridge in it. A harness's machine would double the size of the page. */
export class Console implements Playable {
  /** Why it has stopped, in words for a player. */
  ending: string | undefined
  readonly #cartridge: Cartridge
  readonly #cpu: Cpu
  /** While the program's own `Sys.wait` runs: where it returns, and the cycle when it should. */
  #wait: { returnsTo: number; due: number } | undefined
  #idleCycles = 0

  constructor(cartridge: Cartridge) {
    this.#cartridge = cartridge
    this.#cpu = new Cpu(cartridge)
    this.#arm()
    // Compiled code with no bootstrap needs a stack too.
    if (cartridge.stackLimit !== undefined) this.ram[SP] = STACK_BASE
  }

  get ram(): Int32Array {
    return this.#cpu.ram
  }

  keyDown(code: number): void {
    this.ram[KBD] = code
  }

  run({ cycles = 0 }: RunOptions = {}): RunResult {
    const cpu = this.#cpu
    let left = cycles
    while (left > 0 && !this.ending) {
      const idle = Math.min(this.#idleCycles, left)
      const start = cpu.cycles
      this.#idleCycles -= idle
      if (left > idle) this.#follow(cpu.run(left - idle))
      left -= idle + cpu.cycles - start
    }
    return { reason: this.ending ? 'halt' : 'limit', cycles: cycles - left }
  }

  #follow(stop: Stop): void {
    const { pc, cycles } = this.#cpu
    const { traps, wait } = this.#cartridge
    const isFault = stop.reason === 'bad-address' || stop.reason === 'stack-overflow'
    const trap = stop.reason === 'stop' ? traps.find(({ address }) => address === pc) : undefined
    const cause = isFault ? { address: pc, ...stop, kind: stop.reason } : trap
    if (cause) {
      this.ending = `The game has stopped. ${describeCause(cause).replaceAll('`', '')}.`
    } else if (stop.reason === 'halt') {
      this.ending = 'The game has ended.'
    } else if (stop.reason === 'stop' && wait) {
      if (this.#wait) this.#idleCycles = Math.max(0, this.#wait.due - cycles)
      this.#wait = this.#wait ? undefined : this.#callOf(wait)
      this.#arm()
    }
  }

  /** Reads the call that has just arrived. */
  #callOf({ cell }: OwnWait): { returnsTo: number; due: number } {
    const { ram, d, cycles } = this.#cpu
    const isBookFrame = cell === undefined
    const returnsTo = jumpDestination(this.#cartridge, isBookFrame ? ram[ram[LCL] - FRAME_SIZE] : d)
    const milliseconds = ram[cell ?? ram[ARG]] ?? 0
    return { returnsTo, due: cycles + (milliseconds * CLOCK_RATE) / 1000 }
  }

  #arm(): void {
    const { traps, wait } = this.#cartridge
    const next = this.#wait?.returnsTo ?? wait?.address ?? []
    this.#cpu.setStops(traps.map(({ address }) => address).concat(next))
  }
}
