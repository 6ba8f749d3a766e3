import { byCodePoint } from '@nandpack/core'
import { createHarness, type Harness, type Profile } from '@nandpack/harness'
import { MEASURED_CYCLES, setUp } from './set-up.ts'

export type Counted = Omit<Profile, 'lines'>

const NOTHING: Counted = { cycles: 0, waiting: 0, functions: [] }

const countedBy = ({ debug }: Harness): Counted => debug.profile({ withoutWaiting: true })

function sum(left: Counted, right: Counted): Counted {
  const byName = new Map(left.functions.map((counted) => [counted.name, counted]))
  for (const counted of right.functions) {
    const { calls = 0, own = 0, total = 0 } = byName.get(counted.name) ?? {}
    byName.set(counted.name, {
      name: counted.name,
      calls: calls + counted.calls,
      own: own + counted.own,
      total: counted.total === undefined ? undefined : total + counted.total,
    })
  }
  const functions = [...byName.values()].sort(
    (a, b) => b.own - a.own || byCodePoint(a.name, b.name),
  )
  return { cycles: left.cycles + right.cycles, waiting: left.waiting + right.waiting, functions }
}

/** One run's profile. Counting slows the machine, so it stops while nobody looks, and then adds on. */
export class Counts {
  isCounting = false
  #earlier = NOTHING

  read(harness: Harness): Counted {
    return this.isCounting ? sum(this.#earlier, countedBy(harness)) : this.#earlier
  }

  setCounting(harness: Harness | undefined, isOn: boolean): void {
    if (harness) this.#earlier = this.read(harness)
    this.isCounting = isOn
    harness?.debug[isOn ? 'startProfile' : 'stopProfile']()
  }

  clear(): void {
    this.#earlier = NOTHING
  }

  /**
   * Counts a run that is over by repeating it on another machine. One that ends differently there,
   * as it may if keys were pressed, is not the user's run, and is not shown.
   */
  countAgain(harness: Harness, inputs: Map<number, number>): void {
    if (this.#earlier.cycles > 0 || harness.cycles > MEASURED_CYCLES) return
    const other = createHarness(harness.program)
    setUp(other, inputs)
    other.debug.startProfile()
    const { reason } = other.run({ cycles: harness.cycles + 1 })
    if (reason !== 'limit' && other.cycles === harness.cycles)
      this.#earlier = sum(NOTHING, countedBy(other))
  }
}
