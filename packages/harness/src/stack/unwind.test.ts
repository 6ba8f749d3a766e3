import { compile } from '@nandpack/compiler'
import { subroutinesOf } from '@nandpack/core'
import { describe, expect, test } from 'vitest'
import { createHarness } from '../harness.ts'

const MAIN = `class Main {
  static int leaves, sink;
  function void main() {
    let sink = Main.even(Keyboard.keyPressed() + 5, 40);
    do Main.leaf(sink);
    do Main.leaf(sink + 1);
    return;
  }
  function int even(int n, int keep) {
    if (n < 2) { return Main.leaf(keep); }
    return keep + Main.odd(n - 1) + Main.even(n - 2, keep + 1);
  }
  function int odd(int n) {
    if (n = 0) { return 1; }
    return n - Main.even(n - 1, n);
  }
  function int leaf(int value) {
    let leaves = leaves + 1;
    let sink = sink + value;
    return 100 / (value - 1000);
  }
}`

const names = (harness) =>
  harness.debug
    .callStack()
    .flatMap((frame) => (frame.function.startsWith('Main.') ? frame.function : []))

function stacksAtLeaves(optimize) {
  const harness = createHarness(compile({ 'Main.jack': MAIN }, { optimize }))
  harness.debug.addWatchpoint('Main.leaves')
  const stacks = []
  while (harness.run().watch) stacks.push(names(harness))
  return stacks
}

describe.each(['speed', 'size'])('in %s', (optimize) => {
  const start = () => createHarness(compile({ 'Main.jack': MAIN }, { optimize }))

  test("call stacks through recursion and inlining are the book's", () => {
    const expected = stacksAtLeaves('none')
    expect(expected.length).toBeGreaterThan(5)
    expect(stacksAtLeaves(optimize)).toEqual(expected)
  })

  test('at every instruction, each frame was called by the next, back to Sys.init', () => {
    const harness = start()
    const functions = subroutinesOf(harness.program)
    while (harness.step().reason === 'limit') {
      const stack = harness.debug.callStack().map((frame) => frame.function)
      const broken = stack
        .slice(1)
        .some((name, at) => !functions.get(name).callees.includes(stack[at]))
      if (broken || stack.at(-1) !== 'Sys.init') expect.fail(`${stack} at ${harness.cycles}`)
    }
    expect(harness.cycles).toBeGreaterThan(500)
  })

  test('a breakpoint finds a function wherever it is inlined, and stepping out leaves it', () => {
    const harness = start()
    harness.debug.addBreakpoint({ function: 'Main.leaf' })
    let hits = 0
    while (harness.run().breakpoint) {
      const stack = names(harness)
      expect(stack[0]).toBe('Main.leaf')
      harness.debug.stepOut()
      expect(names(harness).length).toBeLessThan(stack.length)
      hits++
    }
    expect(hits).toBe(harness.peek('Main.leaves'))
  })

  test('a stack overflow shows the recursion', () => {
    const endless = MAIN.replace('+ 5', '+ 30000')
    const { fault } = createHarness(compile({ 'Main.jack': endless }, { optimize })).run()
    const functions = fault.stack.map((frame) => frame.function).reverse()
    expect([fault.kind, ...functions.slice(0, 5)]).toEqual([
      'stack-overflow',
      'Sys.init',
      'Main.main',
      'Main.even',
      'Main.odd',
      'Main.even',
    ])
    expect(functions.length).toBeGreaterThan(200)
  })
})
