import { compile } from '@nandpack/compiler'
import { SCREEN_WIDTH } from '@nandpack/core'
import { createMachine } from '@nandpack/harness'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rowsOf } from './picture.ts'
import { spriteToJack } from './sprite.ts'

const [X, Y, SIDE] = [32, 3, 48]

/** The screen's corner after the sprite has been drawn at (X, Y) on a ground of one word. */
function drawn(rows: string[], ground: number) {
  const main = `class Main {
    function void main() { do Main.ship(${32 * Y + X / 16}); return; }
    ${spriteToJack(rows, { name: 'ship' })}
  }`
  const sys = 'class Sys { function void init() { do Main.main(); while (true) {} return; } }'
  const program = compile({ 'Main.jack': main, 'Sys.jack': sys }, { strict: true })
  expect(program.warnings).toEqual([])
  const machine = createMachine(program)
  for (let word = 0; word < 32 * SIDE; word++) machine.poke(16384 + word, ground)
  expect(machine.run().reason).toBe('halt')
  return machine.pixels().subarray(0, SIDE * SCREEN_WIDTH)
}

const row = fc.oneof(
  fc.string({ unit: fc.constantFrom('#', '.', ' '), maxLength: 40, size: 'max' }),
  // Each of these makes a word of -32768.
  fc.constantFrom('...............#', '...............', '               #'),
)

test('the function draws the picture, and leaves every other pixel', () => {
  fc.assert(
    fc.property(fc.array(row, { maxLength: 12 }), fc.nat(0xffff), (rows, ground) => {
      const wrong = drawn(rows, ground).findIndex((pixel, at) => {
        const [x, y] = [at % SCREEN_WIDTH, Math.floor(at / SCREEN_WIDTH)]
        const ink = rows[y - Y]?.[x - X] ?? ' '
        return pixel !== (ink === ' ' ? (ground >> (x % 16)) & 1 : Number(ink === '#'))
      })
      expect(wrong).toBe(-1)
    }),
    { seed: 1, numRuns: 40 },
  )
})

test.each([
  ['grey', [0, 255, 127], '#.#'],
  ['grey and alpha', [0, 255, 200, 255, 0, 0], '#. '],
  ['RGB', [0, 0, 255, 0, 255, 0, 255, 0, 0], '#.#'],
  ['RGBA', [0, 0, 0, 255, 255, 255, 0, 128, 0, 0, 0, 127], '#. '],
])('an image in %s is read by its brightness', (_, data, expected) => {
  expect(rowsOf({ width: 3, height: 1, data })).toEqual([expected])
})

test('what cannot be drawn is refused', () => {
  expect(() => spriteToJack(['#'.repeat(513)])).toThrow('513 by 1 pixels')
  expect(() => spriteToJack(['#'], { name: 'x() {} function y' })).toThrow('cannot be a name')
  expect(() => spriteToJack(['#'], { name: 'do' })).toThrow('cannot be a name')
  expect(() => spriteToJack({ width: 2, height: 2, data: [0] })).toThrow('8 bits')
  const indexed = { width: 1, height: 1, data: [0], palette: [[255, 255, 255]] }
  expect(() => spriteToJack(indexed)).toThrow('8 bits')
})
