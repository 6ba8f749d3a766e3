import { KBD, RAM_SIZE, SCREEN } from '@nandpack/core'
import { screenPixels } from '@nandpack/harness'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { gifFrames } from '../../../test/support/gif-frames.ts'
import { Recording } from './recording.ts'

const writes = fc.array(fc.integer({ min: SCREEN, max: KBD - 1 }), { minLength: 1, maxLength: 4 })

test('a viewer sees each picture, for as long as it was there', () => {
  fc.assert(
    fc.property(fc.array(writes, { minLength: 1, maxLength: 5 }), (steps) => {
      const recording = new Recording()
      const ram = new Int16Array(RAM_SIZE)
      const pictures = steps.map((addresses, step) => {
        for (const address of addresses) ram[address] += 0x8421
        recording.add(ram, 100 * step)
        recording.add(ram, 100 * step + 40)
        return screenPixels(ram)
      })
      const frames = gifFrames(recording.finish())
      expect(frames.map(({ ms }) => ms)).toEqual([...steps.slice(1).map(() => 100), 1000])
      for (const [index, { pixels }] of frames.entries())
        expect(Buffer.compare(pixels, pictures[index])).toBe(0)
    }),
    { seed: 1, numRuns: 8 },
  )
})

test('it takes no more after five minutes', () => {
  const recording = new Recording()
  const ram = new Int16Array(RAM_SIZE)
  recording.add(ram, 0)
  expect(recording.isFull).toBe(false)
  recording.add(ram, 300_000)
  recording.add(ram.fill(-1), 400_000)
  expect(recording.isFull).toBe(true)
  expect(gifFrames(recording.finish()).map(({ ms }) => ms)).toEqual([300_000])
})
