import { compile } from '@nandpack/compiler'
import { OPTION_VALUES } from '@nandpack/core'
import { expect, test } from 'vitest'
import { createHarness } from '../harness.ts'

const game = (wait) => `class Main { static int sum;
  function void main() { var int frame;
    while (frame < 20) { do Main.work(frame); ${wait} let frame = frame + 1; }
    while (Keyboard.keyPressed() = 0) {}
    return; }
  function void work(int n) { var int i;
    while (i < 50) {
      let sum = sum + sum + n + i; let i = i + 1; }
    return; } }`

function profileOf(wait, optimize, options) {
  const harness = createHarness(compile({ 'Main.jack': game(wait) }, { optimize }))
  harness.debug.startProfile()
  harness.run({ cycles: 3e6 })
  return harness.debug.profile(options)
}

const sum = (rows, key) => rows.reduce((all, row) => all + row[key], 0)

test.each(OPTION_VALUES.optimize)('delays and polling are left out in %s', (optimize) => {
  const profile = profileOf('do Sys.wait(3);', optimize, { withoutWaiting: true })
  const busy = profileOf('', optimize, { withoutWaiting: true })
  expect(profile.cycles + profile.waiting).toBe(3e6)
  expect(profile.cycles / busy.cycles).toBeCloseTo(1, 1)
  expect(profile.cycles).toBeLessThan(200_000)
  expect(profile.lines[0]).toMatchObject({ file: 'Main.jack', line: 8 })
  expect(profile.functions.map(({ name }) => name)).not.toContain('Sys.wait')
  expect(Math.max(...profile.functions.map(({ total = 0 }) => total))).toBeLessThanOrEqual(
    profile.cycles,
  )
})

test.each(['none', 'standard'])("the lines share out their functions' cycles in %s", (optimize) => {
  for (const withoutWaiting of [false, true]) {
    const { functions, lines } = profileOf('do Sys.wait(3);', optimize, { withoutWaiting })
    expect(sum(lines, 'cycles')).toBe(sum(functions, 'own'))
  }
})

test.each(OPTION_VALUES.optimize)('the wait for a typed line is left out in %s', (optimize) => {
  const typed = 'let sum = Keyboard.readInt("?");'
  expect(profileOf(typed, optimize, { withoutWaiting: true }).cycles).toBeLessThan(50_000)
})

test('a total loses the waiting under it', () => {
  const { functions } = profileOf('do Sys.wait(3);', 'standard', { withoutWaiting: true })
  const [main, work] = ['Main.main', 'Main.work'].map((name) =>
    functions.find((one) => one.name === name),
  )
  expect(main.total).toBe(main.own + work.total)
})
