import { compile } from '@nandpack/compiler'
import { expect, test } from 'vitest'
import { createHarness } from './harness.ts'

test('scripts leave the harness alone', () => {
  const files = {
    'T.vm': 'push constant 2',
    'T.tst':
      'compare-to T.cmp, output-list RAM[0]%D0.3.0; set RAM[0] 256, repeat 9 { ticktock; } output;',
    'T.cmp': '|RAM|\n|257|',
  }
  const harness = createHarness(compile(files))
  harness.poke(0, 99)
  expect(harness.test()).toMatchObject([{ script: 'T.tst', passed: true }])
  expect([harness.peek(0), harness.cycles]).toEqual([99, 0])
})
