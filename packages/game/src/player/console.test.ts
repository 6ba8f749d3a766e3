import { compile } from '@nandpack/compiler'
import { CLOCK_RATE, deserialize, serialize } from '@nandpack/core'
import { createMachine, screenText } from '@nandpack/harness'
import { expect, test } from 'vitest'
import { hastySys } from '../../../../test/support/hasty-sys.ts'
import { cartridgeOf } from '../cartridge.ts'
import { Console } from './console.ts'

const main = (body: string) => `class Main { function void main() { ${body} return; } }`

/** Runs as the clock does, and counts the clock's time until the game ends. */
function play(files: Record<string, string>, options = {}) {
  const program = compile(files, options)
  const machine = new Console(deserialize(serialize(cartridgeOf(program, {}))))
  let cycles = 0
  while (!machine.ending) cycles += machine.run({ cycles: 4000 }).cycles
  return { program, machine, ms: (1000 * cycles) / CLOCK_RATE }
}

const WAITS = {
  'one constant': 'do Sys.wait(50); do Sys.wait(50);',
  variables: 'var int i; while (i < 50) { do Sys.wait(i); let i = i + 10; }',
}

test.each(
  ['none', 'standard', 'speed', 'size'].flatMap((optimize) =>
    Object.entries(WAITS).map(([name, body]) => ({ optimize, name, body })),
  ),
)("in $optimize, a program's own wait keeps time for $name", ({ optimize, body }) => {
  const files = { 'Main.jack': main(body), 'Sys.jack': hastySys(200) }
  const { program, machine, ms } = play(files, { optimize })
  expect(Math.abs(ms - 100)).toBeLessThan(2)
  const reference = createMachine(program)
  reference.run()
  expect(machine.ram.subarray(16)).toEqual(Int32Array.from(reference.ram).subarray(16))
})

test('Sys.error prints its code, as on the real machine', () => {
  const { machine } = play({ 'Main.jack': main('do Sys.wait(-1);') })
  expect([screenText(machine.ram), machine.ending]).toEqual(['ERR1', 'The game has ended.'])
})

test.each([
  ['do Main.main();', 'The stack has grown into the heap'],
  ['do Memory.poke(30000, 1);', 'Address 30000 is outside memory'],
  ['do Missing.thing();', 'Missing.thing was called, but is not defined'],
])('%s stops the game with its cause', (body, cause) => {
  expect(play({ 'Main.jack': main(body) }).machine.ending).toContain(cause)
})
