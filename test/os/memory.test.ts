import { HEAP_BASE, SCREEN } from '@nandpack/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { harnessFor, sample } from './jack-program.ts'

const HEADER = 2
const FIRST_BLOCK = HEAP_BASE + HEADER
const LARGEST_BLOCK = SCREEN - FIRST_BLOCK

function started() {
  const harness = harnessFor()
  harness.run()
  return harness
}

test('the OS leaves the heap free and zero, even after printing', () => {
  const harness = started()
  harness.call('Output.printInt', -12345)
  expect(harness.call('Memory.alloc', LARGEST_BLOCK)).toBe(FIRST_BLOCK)
  expect([...harness.ram].slice(FIRST_BLOCK, SCREEN).some(Boolean)).toBe(false)
  expect(() => harness.call('Memory.alloc', 1)).toThrow('heap is full')
})

test.each([4, 40, 150])('blocks of up to %i words never overlap, and all come back', (most) => {
  const harness = started()
  const live = []
  const release = (index) => {
    const [{ address, size }] = live.splice(index, 1)
    expect([harness.peek(address), harness.peek(address + size - 1)]).toEqual([size, size])
    harness.call('Memory.deAlloc', address)
  }
  for (const [size, choice] of sample(
    fc.tuple(fc.integer({ min: 1, max: most }), fc.nat(119)),
    5000,
  )) {
    if (choice < live.length) {
      release(choice)
      continue
    }
    const address = harness.call('Memory.alloc', size)
    expect(address >= FIRST_BLOCK && address + size <= SCREEN).toBe(true)
    expect(
      live.some((other) => other.address < address + size && address < other.address + other.size),
    ).toBe(false)
    for (let offset = 0; offset < size; offset++) harness.poke(address + offset, size)
    live.push({ address, size })
  }
  while (live.length > 0) release(live.length >> 1)
  expect(harness.call('Memory.alloc', LARGEST_BLOCK)).toBe(FIRST_BLOCK)
})

test.each([
  [0, 1, 2],
  [2, 1, 0],
  [0, 2, 1],
  [1, 0, 2],
])('neighbours freed as %i, %i, %i merge', (...order) => {
  const harness = started()
  const blocks = [10, 10, 10, 1].map((size) => harness.call('Memory.alloc', size))
  for (const index of order) harness.call('Memory.deAlloc', blocks[index])
  expect(harness.call('Memory.alloc', 30 + 2 * HEADER)).toBe(blocks[0])
})

test('freeing keeps the contents, and ignores null and a second time', () => {
  const harness = started()
  const [first, second, , last] = [1, 1, 1, 1].map((size) => harness.call('Memory.alloc', size))
  harness.poke(first, 77)
  for (const block of [first, second, last, 0, second, first, last])
    harness.call('Memory.deAlloc', block)
  expect(harness.peek(first)).toBe(77)
  expect([1, 1, 1, 1].map((size) => harness.call('Memory.alloc', size))).toEqual([
    first,
    second,
    last,
    last + 1 + HEADER,
  ])
})

test('writing one word past an array harms nothing', () => {
  const harness = started()
  const blocks = [5, 5].map((size) => harness.call('Array.new', size))
  for (const block of blocks) harness.poke(block + 5, -1)
  for (const block of blocks) harness.call('Array.dispose', block)
  expect(harness.call('Memory.alloc', LARGEST_BLOCK)).toBe(FIRST_BLOCK)
})

test('objects with no fields are distinct', () => {
  const harness = started()
  expect(harness.call('Memory.alloc', 0)).toBeLessThan(harness.call('Memory.alloc', 0))
})

test('300 small gaps are passed once, and not by each search', () => {
  const cyclesOf = (rounds: number) =>
    harnessFor(`var Array blocks; var int i; let blocks = Array.new(600);
      while (i < 600) { let blocks[i] = Memory.alloc(2); let i = i + 1; }
      while (i > 0) { let i = i - 2; do Memory.deAlloc(blocks[i]); }
      while (i < ${rounds}) { do Memory.deAlloc(Memory.alloc(5 + (i & 7))); let i = i + 1; }`).run()
      .cycles
  expect((cyclesOf(101) - cyclesOf(1)) / 100).toBeLessThan(1000)
})

test('every block is the lowest that fits', () => {
  const harness = started()
  const isUsed = new Uint8Array(SCREEN)
  const live = []
  for (const [size, choice] of sample(
    fc.tuple(fc.integer({ min: 1, max: 12 }), fc.nat(79)),
    1500,
  )) {
    if (choice < live.length) {
      const [[start, end]] = live.splice(choice, 1)
      harness.call('Memory.deAlloc', start + HEADER)
      isUsed.fill(0, start, end)
      continue
    }
    let start = HEAP_BASE
    while (isUsed.subarray(start, start + HEADER + size).includes(1)) start++
    expect(harness.call('Memory.alloc', size)).toBe(start + HEADER)
    const end = start + harness.peek(start + 1)
    isUsed.fill(1, start, end)
    live.push([start, end])
  }
})
