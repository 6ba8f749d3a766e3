import type { Cpu, Snapshot } from '@nandpack/emulator'

/** Far enough apart to cost a fast run little, and near enough to replay in milliseconds. */
const SNAPSHOT_INTERVAL = 16_000_000
const MAX_SNAPSHOTS = 128
const MAX_WRITES = 1_000_000
/** A replay leaves a snapshot this far short of its goal, since one step back brings another. */
const NEAR = 50_000

/** A poke or a key, made when the machine had run `cycle` instructions. */
interface Write {
  cycle: number
  address: number
  value: number
  /** Where A or D held a copy of the cell, and changed with it. */
  registers?: { a: number; d: number }
}

/** A snapshot, and the writes from then until the next. */
interface Epoch {
  start: Snapshot
  writes: Write[]
}

/** Enough of the past to make the machine's state at any recent cycle again. */
export class History {
  #epochs: Epoch[] = []
  #writes = 0

  get earliestCycle(): number | undefined {
    return this.#epochs[0]?.start.cycles
  }

  /** Takes a snapshot if one is due, and gives the cycles until the next. */
  keepUp(cpu: Cpu): number {
    const last = this.#epochs.at(-1)
    const left = last ? last.start.cycles + SNAPSHOT_INTERVAL - cpu.cycles : 0
    if (left > 0) return left
    this.#epochs.push({ start: cpu.snapshot(), writes: [] })
    while (this.#epochs.length > MAX_SNAPSHOTS) this.#forgetOldest()
    return SNAPSHOT_INTERVAL
  }

  record(write: Write): void {
    if (this.#epochs.at(-1)?.writes.push(write)) this.#writes++
    while (this.#writes > MAX_WRITES) this.#forgetOldest()
  }

  clear(): void {
    this.#epochs = []
    this.#writes = 0
  }

  /** Drops what came after `cycle`: the machine is about to live it anew. */
  truncate(cycle: number): void {
    this.#epochs = this.#epochs.filter(({ start }) => start.cycles <= cycle)
    for (const epoch of this.#epochs) epoch.writes = epoch.writes.filter((w) => w.cycle <= cycle)
    this.#writes = this.#epochs.reduce((sum, { writes }) => sum + writes.length, 0)
  }

  /** Puts `cpu` as the machine was at `cycle`, after any writes made then. */
  seek(cpu: Cpu, cycle: number): void {
    const index = this.#epochs.findLastIndex(({ start }) => start.cycles <= cycle)
    const epoch = this.#epochs[index]
    cpu.setStops([])
    cpu.restore(epoch.start)
    if (cycle - cpu.cycles > 2 * NEAR) {
      this.replay(cpu, cycle - NEAR)
      const done = epoch.writes.findLastIndex((write) => write.cycle <= cpu.cycles) + 1
      this.#epochs.splice(index + 1, 0, {
        start: cpu.snapshot(),
        writes: epoch.writes.splice(done),
      })
    }
    this.replay(cpu, cycle)
  }

  /** Takes `cpu` from one recorded moment to a later one, telling of each stop that it meets. */
  replay(cpu: Cpu, end: number, onStop?: () => void): void {
    const runTo = (cycle: number): void => {
      while (cpu.run(cycle - cpu.cycles).reason === 'stop') onStop?.()
    }
    const start = cpu.cycles
    for (const { writes } of this.#epochs) {
      if ((writes.at(-1)?.cycle ?? -1) < start) continue
      for (const { cycle, address, value, registers } of writes) {
        if (cycle > end) break
        // Those of `start` itself may have been made already, and making them again does no harm.
        if (cycle < start) continue
        runTo(cycle)
        cpu.ram[address] = value
        Object.assign(cpu, registers)
      }
    }
    runTo(end)
  }

  #forgetOldest(): void {
    this.#writes -= this.#epochs.shift()?.writes.length ?? 0
  }
}
