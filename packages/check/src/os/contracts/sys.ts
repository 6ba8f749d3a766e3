import { grouped, MAIN, quote } from '@nandpack/core'
import { OS_INITS, screenText } from '@nandpack/harness'
import type { Bench } from '../bench.ts'
import { Breach, type Contract, callText } from '../contract.ts'

/** A function that has not returned by then is taken to have halted. */
const FOR_EVER = 3_000_000
const LONGEST_WAIT = 20_000_000

function requireHalt(bench: Bench, name: string, args: number[]): void {
  if (bench.attempt(name, args, { budget: FOR_EVER }) === undefined) return
  throw new Breach('os-wrong-result', `${callText(name, ...args)} returns, expected it to halt`)
}

export const SYS: Contract = {
  init(bench) {
    const calls: string[] = []
    for (const name of [...OS_INITS, MAIN]) bench.onEntry(name, () => void calls.push(name))
    requireHalt(bench, 'Sys.init', [])
    const times = calls.filter((name) => name === MAIN).length
    if (times !== 1) {
      throw new Breach(
        'os-start-up',
        `\`Sys.init\` calls \`${MAIN}\` ${times} times, expected once`,
      )
    }
    const before = calls.slice(0, calls.indexOf(MAIN))
    const missing = bench.neededInits.find((init) => !before.includes(init))
    if (!missing) return
    throw new Breach(
      'os-start-up',
      `\`Sys.init\` calls \`${MAIN}\` before ${quote(missing)} has run`,
    )
  },

  halt: (bench) => requireHalt(bench, 'Sys.halt', []),

  // The book names no clock rate, so all that is fixed is that the time is in proportion.
  wait(bench) {
    const cost = (duration: number): number => {
      bench.attempt('Sys.wait', [duration], { budget: LONGEST_WAIT })
      return bench.cycles
    }
    bench.call('Sys.wait', [1])
    const [short, long] = [cost(10), cost(50)]
    const perMillisecond = (long - short) / 40
    if (long >= LONGEST_WAIT) return
    if (perMillisecond < 1) {
      const costs = `${grouped(long)} cycles and \`Sys.wait(10)\` ${grouped(short)}`
      throw new Breach(
        'os-wrong-result',
        `\`Sys.wait(50)\` takes ${costs}, expected it to take longer`,
      )
    }
    for (const duration of [400, 2000]) {
      const expected = Math.round(perMillisecond * duration)
      const actual = cost(duration)
      const isCutShort = actual >= LONGEST_WAIT
      if (actual < 2 * expected && (isCutShort || actual > expected / 2)) continue
      const found = `takes ${isCutShort ? 'over ' : ''}${grouped(actual)} cycles`
      const wanted = `expected about ${grouped(expected)}, in proportion to shorter waits`
      throw new Breach('os-wrong-result', `${callText('Sys.wait', duration)} ${found}, ${wanted}`)
    }
  },

  error(bench) {
    for (const code of [7, 20]) {
      bench.restart()
      requireHalt(bench, 'Sys.error', [code])
      const shown = screenText(bench.ram)
      if (new RegExp(`ERR\\W*${code}\\b`).test(shown)) continue
      const found = `shows ${JSON.stringify(shown)}, expected "ERR${code}"`
      throw new Breach('os-wrong-screen', `${callText('Sys.error', code)} ${found}`)
    }
  },
}
