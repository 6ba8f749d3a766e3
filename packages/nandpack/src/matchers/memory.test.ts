import { compile } from '@nandpack/compiler'
import { createHarness } from '@nandpack/scripts'
import { expect, test } from 'vitest'
import { matchers } from './index.ts'

expect.extend(matchers)

function ran(body, checkMemory = true) {
  const jack = `class Main { function void main() { var Array a; let a = Array.new(2); ${body} return; } }`
  const harness = createHarness(compile({ 'Main.jack': jack }), { checkMemory })
  harness.run()
  return harness
}

test('toHaveNoLeaks', () => {
  expect(ran('do a.dispose();')).toHaveNoLeaks()
  expect(() => expect(ran('')).toHaveNoLeaks()).toThrow(
    '2 words in 1 block allocated at Main.jack:1',
  )
  expect(() => expect(ran('let a[2] = 0;')).not.toHaveNoLeaks()).toThrow('past the end')
  expect(() => expect(ran('', false)).toHaveNoLeaks()).toThrow('checkMemory')
})
