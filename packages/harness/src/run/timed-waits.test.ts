import { compile } from '@nandpack/compiler'
import { CLOCK_RATE } from '@nandpack/core'
import { expect, test } from 'vitest'
import { hastySys } from '../../../../test/support/hasty-sys.ts'
import { createHarness } from '../harness.ts'
import { TimedWaits } from './timed-waits.ts'

const SLICE = 4000
const MAIN = 'class Main { function void main() { do Sys.wait(30);\n do Sys.wait(70); return; } }'

/** Runs as the clock does, and counts the clock's time until the machine stops. */
function play(files: Record<string, string>, options = {}, breakAt?: string) {
  const harness = createHarness(compile({ 'Main.jack': MAIN, ...files }, options))
  if (breakAt) harness.debug.addBreakpoint({ function: breakAt })
  const waits = new TimedWaits(harness)
  for (let slices = 1; ; slices++) {
    const { reason } = waits.run({ cycles: SLICE })
    if (reason !== 'limit') return { reason, harness, ms: (1000 * slices * SLICE) / CLOCK_RATE }
  }
}

test.each([
  ['the bundled wait', {}, {}],
  ['a wait that returns at once', { 'Sys.jack': hastySys(0) }, {}],
  ['a wait that takes part of its time', { 'Sys.jack': hastySys(500) }, {}],
  ['an optimized wait', { 'Sys.jack': hastySys(50) }, { optimize: 'speed' }],
])('%s lasts as long as asked, and takes the same cycles', (_, files, options) => {
  const { harness, ms } = play(files, options)
  expect(Math.abs(ms - 100)).toBeLessThan(3)
  expect(harness.cycles).toBe(createHarness(harness.program).run().cycles)
})

test("the user's own breakpoint on Sys.wait still stops", () => {
  expect(play({ 'Sys.jack': hastySys(0) }, {}, 'Sys.wait').reason).toBe('breakpoint')
})
