/** Each form that the optimizer gives the bundled `Math`'s arithmetic, for all 65,536 values. */
import { compile } from '@nandpack/compiler'
import { KBD, SCREEN, toWord } from '@nandpack/core'
import { Cpu } from '@nandpack/emulator'
import { OS_SOURCES } from '@nandpack/os'
import { expect, test } from 'vitest'
import { chainFor } from '../../packages/compiler/src/codegen/multiply.ts'
import { runVerified } from '../../packages/compiler/src/optimizer/inspect/trace.ts'

const BATCH = KBD - SCREEN

/** Fills the screen with the values of the expression, and reads the keyboard after each screenful. */
const tabulating = (expression: string) => `class Main {
  function void main() {
    var int x, i;
    var Array screen;
    let screen = ${SCREEN};
    let x = Memory.peek(3000);
    while (true) {
      let i = 0;
      while (i < ${BATCH}) { let screen[i] = ${expression}; let x = x + 1; let i = i + 1; }
      do Keyboard.keyPressed();
    }
    return;
  }
}`

/** Gives the cycles that a value takes, with its share of the loop. */
function check(expression: string, expected: (x: number) => number, optimize = 'speed', more = {}) {
  const files = { 'Main.jack': tabulating(expression), ...more }
  const cpu = new Cpu(compile(files, { optimize }, undefined, runVerified))
  cpu.setWatchpoints([KBD])
  for (let first = 0; first < 65536; first += BATCH) {
    expect(cpu.run(1e8).reason).toBe('watchpoint')
    const wrong = cpu.ram
      .subarray(SCREEN, KBD)
      .findIndex((value, index) => value !== toWord(expected(toWord(first + index))))
    expect(wrong < 0 ? 'none' : toWord(first + wrong), 'the first wrong x').toBe('none')
  }
  return cpu.cycles / 65536
}

const literal = (value: number) => (value === -32768 ? '(~32767)' : `(${value})`)
const quotient = (x: number, y: number) => Math.trunc(x / y)
const loopCycles = check('x', (x) => x)

test.each([0, 1, -1, 2, 3, 10, -10, 32, 348, 25173, 32767, -32768])('x * %i', (factor) => {
  expect(check(`x * ${literal(factor)}`, (x) => x * factor) - loopCycles).toBeLessThan(30)
})

test.each([1, -1, 2, 3, -7, 10, 16, 100, 256, 1000, 2049, 10000, 16384, 32767, -32768])(
  'x / %i',
  (divisor) => {
    const cycles = check(`x / ${literal(divisor)}`, (x) => quotient(x, divisor))
    expect(cycles - loopCycles).toBeLessThan(165)
  },
)

test.each([
  ['x - (x / 16 * 16)', (x) => x % 16],
  ['x / 2 * 6', (x) => quotient(x, 2) * 6],
  ['(x & 32767) / 8 * 8', (x) => x & 32760],
  ['x - (x / 10 * 10)', (x) => x % 10],
  ['(x & 511) / 16', (x) => (x & 511) >> 4],
  ['((x & 7) - 3) / 4', (x) => quotient((x & 7) - 3, 4)],
  ['((x & 255) * (x & 15)) < 4000', () => -1],
  ['Math.sqrt(x & 32767) > 180', (x) => -((x & 32767) >= 181 * 181)],
  ['(3 * (x + 5)) - x + (x + x)', (x) => 4 * x + 15],
  ['x + (-32767 - 1 / -1) + (-7 / 2)', (x) => x + 32768 - 3],
])('%s', (expression, expected) => {
  for (const optimize of ['speed', 'size']) check(expression, expected, optimize)
})

// Both operands are unknown: the second is x scrambled, and cut to a size.
const SCRAMBLED = [3, 255, 4095, -1].flatMap((mask) => [
  [`((x * 25173) & ${mask})`, (x) => toWord(x * 25173) & mask],
  [`(-((x * 25173) & ${mask}))`, (x) => toWord(-(toWord(x * 25173) & mask))],
])

test.each(SCRAMBLED)('x times and over %s', (text, other) => {
  const divisor = `(${text} | (${text} = 0))`
  check(
    `(x * ${text}) + (${text} * (x / 256)) + (x / ${divisor}) + (${text} / ((x / 512) | 1))`,
    (x) =>
      Math.imul(x, other(x)) +
      other(x) * quotient(x, 256) +
      quotient(x, other(x) || -1) +
      quotient(other(x), quotient(x, 512) | 1),
  )
})

test.each([1, -1, 3, 32767, -32767, -32768])('x times and over %i, read from RAM', (value) => {
  const y = `(Memory.peek(3000) + ${literal(value)})`
  check(
    `(x * ${y}) + (${y} * x) + (x / ${y}) + (${y} / (x | (x = 0)))`,
    (x) => 2 * x * value + quotient(x, value) + quotient(value, x || -1),
  )
})

test('a chain of sums gives its factor', () => {
  for (let factor = 1; factor <= 32768; factor += factor < 600 ? 1 : 997) {
    const registers = { A: 1, D: 1 }
    for (const destination of chainFor(factor)) {
      const sum = registers.A + registers.D
      for (const register of destination) registers[register] = sum
    }
    expect(registers).toEqual({ A: factor, D: factor })
  }
})

test("a program's own Math means nothing by its name", () => {
  const math = OS_SOURCES['Math.jack'].replace(
    /function int multiply/,
    'function int multiply(int x, int y) { return x + y; } function int product',
  )
  check('x * 32', (x) => x + 32, 'speed', { 'Math.jack': math })
})
