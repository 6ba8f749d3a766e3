import { RAM_SIZE, ROM_SIZE } from '@nandpack/core'
import type { Checks } from '../checks.ts'
import type { DecodedRom } from '../decoded-rom.ts'
import type { Probes } from '../machine.ts'
import { ALU_MASKS, Flag, type Layout, PAGE_ZONES, WATCH_DISTANCES } from './layout.ts'
import { zoneOf } from './zones.ts'

/** The tables in which the WebAssembly interpreter finds a ROM, its checks and a debugger's probes. */
export class LoadedRom {
  readonly #rom: DecodedRom
  readonly #flags: Uint8Array
  readonly #watchDistances: Int32Array
  #stops: ReadonlySet<number> = new Set()
  #watchpoints: ReadonlySet<number> | undefined

  constructor(memory: ArrayBuffer, layout: Layout, rom: DecodedRom) {
    const { rom: words, jumpTable, checks } = rom.program
    this.#rom = rom
    this.#watchDistances = new Int32Array(memory, WATCH_DISTANCES, RAM_SIZE)
    new Uint16Array(memory, layout.words).set(words)
    this.#flags = new Uint8Array(memory, layout.flags, layout.addresses)
    this.#flags.fill(Flag.stop, words.length).set(rom.haltLoops.suspects)
    if (checks) this.#loadChecks(new Int16Array(memory, layout.checks), checks)
    if (jumpTable) {
      const targets = new Uint32Array(memory, layout.targets, ROM_SIZE)
      for (let a = 0; a < ROM_SIZE; a++) targets[a] = jumpTable[a] ?? a
    }

    const bytes = new Int8Array(memory)
    for (let at = 0; at < 64 * 8; at++) bytes[ALU_MASKS + at] = -((at >> (3 + (at & 7))) & 1)
    for (let page = 0; page << 8 < RAM_SIZE; page++) bytes[PAGE_ZONES + page] = zoneOf(page << 8)
  }

  attach({ stops, watchpoints }: Probes): void {
    if (stops !== this.#stops) {
      for (const address of this.#stops) this.refresh(address)
      for (const address of stops) this.#flags[address] |= Flag.stop
      this.#stops = stops
    }
    if (watchpoints !== this.#watchpoints) this.#measureDistances(watchpoints)
    this.#watchpoints = watchpoints
  }

  /** Lets the interpreter pass an address if there is no longer a reason to pause there. */
  refresh(address: number): void {
    const rom = this.#rom
    if (!(this.#flags[address] & Flag.pauses) || rom.program.checks?.[address]?.always) return
    if (!rom.pausesAt(address)) this.#flags[address] &= ~Flag.pauses
  }

  #loadChecks(table: Int16Array, checks: Checks): void {
    checks.forEach((check, address) => {
      if (!check) return
      const { always, low, tagged, base } = check
      this.#flags[address] |=
        (always ? Flag.stop : Flag.checked) | (tagged ? Flag.tagged : 0) | (base ? Flag.based : 0)
      table[4 * address] = low?.min ?? 1
      table[4 * address + 1] = low?.max ?? 0
      table[4 * address + 2] = base?.pointer ?? -1
      table[4 * address + 3] = base?.offset ?? 0
    })
  }

  #measureDistances(watchpoints: ReadonlySet<number>): void {
    const distances = this.#watchDistances.fill(FAR)
    for (const address of watchpoints) {
      for (let distance = Math.min(address, FAR); distance >= 0; distance--) {
        distances[address - distance] = Math.min(distances[address - distance], distance)
      }
    }
  }
}

/** Greater distances are not measured, so a guard that spans as many cells counts as watched. */
const FAR = 1024
