import { compile } from '@nandpack/compiler'
import { KBD, OPTION_VALUES, publishProgram } from '@nandpack/core'
import { describe, expect, test, vi } from 'vitest'
import { createHarness } from './harness.ts'
import { DEFAULT_CYCLES } from './limits.ts'
import { createMachine } from './run/machine.ts'

const storing = (value) => compile({ 'T.asm': `@${value}\nD=A\n@x\nM=D\n(END)\n@END\n0;JMP` })
const main = (body, options) =>
  compile(
    { 'Main.jack': `class Main { static int n; function void main() { ${body} return; } }` },
    options,
  )

describe.each([createHarness, createMachine])('%o', (create) => {
  test('runs, steps and resets', () => {
    const machine = create(storing(7))
    expect(machine.step()).toEqual({ reason: 'limit', cycles: 1 })
    expect(machine.registers).toEqual({ a: 7, d: 0, pc: 1 })
    expect(machine.run({ cycles: 4000 })).toEqual({ reason: 'halt', cycles: 3 })
    expect(machine.run()).toEqual({ reason: 'halt', cycles: 0 })
    expect([machine.peek('x'), machine.peek(16), machine.cycles]).toEqual([7, 7, 4])
    machine.poke('R1', 65535)
    expect(machine.peek(1)).toBe(-1)
    machine.reset()
    expect([machine.peek(1), machine.peek(16), machine.cycles]).toEqual([0, 0, 0])
  })

  test('refuses what is no address, word, key or budget', () => {
    const machine = create(storing(7))
    expect(() => machine.peek(KBD + 1)).toThrow('from 0 to 24576')
    expect(() => machine.peek('constructor')).toThrow('no variable `constructor`')
    expect(() => machine.poke(0, 1.5)).toThrow('whole number')
    expect(() => machine.type('é')).toThrow('no key `é`')
    expect(() => machine.run({ cycles: Number.NaN })).toThrow('`cycles`')
    expect(() => machine.run(40)).toThrow('{ cycles: 40 }')
    expect(() => create({})).toThrow('Expected a program')
  })

  test('follows hot updates until it is disposed', () => {
    const channel = { listeners: new Set() }
    const [first, second, third] = [1, 2, 3].map(storing)
    publishProgram(channel, first)
    const machine = create(first)
    const listener = vi.fn(() => machine.run())
    machine.onReload(listener)
    machine.poke(100, 1)

    publishProgram(channel, second)
    expect(listener).toHaveBeenCalledExactlyOnceWith(second, { kind: 'restarted' })
    expect([machine.peek('x'), machine.peek(100)]).toEqual([2, 0])

    machine.dispose()
    expect(publishProgram(channel, third)).toBe(false)
    expect(machine.program).toBe(second)
    expect(create(first).program).toBe(third)
  })
})

test('a run with no budget ends', () => {
  const harness = createHarness(compile({ 'T.asm': '(L)\n@0\nM=M+1\n@L\n0;JMP' }))
  expect(harness.run()).toEqual({ reason: 'limit', cycles: DEFAULT_CYCLES })
})

describe('the keyboard and the screen', () => {
  const asking = `let n = Keyboard.readInt("A? "); do Sys.wait(30);
    let n = n * Keyboard.readInt("B? "); do Output.printInt(n);`

  test.each(OPTION_VALUES.optimize)(
    'no key is lost while the program is busy, in %s',
    (optimize) => {
      const harness = createHarness(main(asking, { optimize }))
      expect(harness.type('115\b\n-3\n').reason).toBe('halt')
      expect(harness.text()).toBe('A? 11\nB? -3\n-33')
    },
  )

  test('later runs type what there was no time for', () => {
    const harness = createHarness(main(asking))
    expect(harness.type('6\n7\n', { cycles: 0 })).toEqual({ reason: 'limit', cycles: 0 })
    for (let slice = 0; slice < 5000; slice++) harness.run({ cycles: 777 })
    expect(harness.peek('Main.n')).toBe(42)
  })

  test('a key is held, or pressed for a set time', () => {
    const harness = createHarness(main('while (true) { let n = n | Keyboard.keyPressed(); }'))
    harness.keyDown('ArrowLeft')
    expect(harness.peek('KBD')).toBe(130)
    harness.keyUp()
    expect(harness.press('F1', { cyclesPerKey: 20_000 }).cycles).toBe(40_000)
    expect([harness.peek('Main.n'), harness.peek('KBD')]).toEqual([141, 0])
  })

  test('every character of the font reads back', () => {
    const harness = createHarness(
      main('let n = 32; while (n < 127) { do Output.printChar(n); let n = n + 1; }'),
    )
    harness.run()
    const all = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index))
    expect(harness.text()).toBe(`${all.slice(0, 64)}\n${all.slice(64)}`)
  })

  test('pixels go row by row from the top left', () => {
    const harness = createHarness(main('do Screen.drawPixel(31, 2);'))
    harness.run()
    const pixels = harness.pixels()
    expect([pixels.indexOf(1), pixels.lastIndexOf(1), pixels.length]).toEqual([1055, 1055, 131072])
  })
})
