import { counted, HEAP_BASE, KBD, SCREEN, toWord } from '@nandpack/core'
import type { Bench } from '../bench.ts'
import { Breach, type Contract, callText, expectValue } from '../contract.ts'

const ADDRESSES = [8000, HEAP_BASE + 100, 1500, SCREEN - 1, SCREEN, 20000, KBD - 1]
const VALUES = [333, -1, 32767, -32768, 1, 12345, -2]

/** The blocks in use. Each is filled with words of its own, which must stay as they are. */
class Blocks {
  readonly sizes = new Map<number, number>()
  readonly #bench: Bench
  readonly #history: string[] = []

  constructor(bench: Bench) {
    this.#bench = bench
  }

  /** `remark` ends the message if the request is refused. */
  alloc(size: number, remark = ''): number {
    const text = this.#text(callText('Memory.alloc', size))
    const address = this.#bench.call('Memory.alloc', [size], { text: text + remark })
    if (address < HEAP_BASE || address + size > SCREEN) {
      const expected = `expected a block that lies wholly within ${HEAP_BASE} to ${SCREEN - 1}`
      throw new Breach('os-heap', `${text + remark} gives ${address}, ${expected}`)
    }
    for (const [other, length] of this.sizes) {
      if (address >= other + length || other >= address + size) continue
      const block = `the block of ${counted(length, 'word')} at ${other}`
      throw new Breach('os-heap', `${text} gives ${address}, which overlaps ${block}, still in use`)
    }
    this.#check(text)
    this.sizes.set(address, size)
    for (let cell = address; cell < address + size; cell++) this.#bench.ram[cell] = markOf(cell)
    this.#history.push(`alloc(${size}) = ${address}`)
    return address
  }

  free(address: number): void {
    const text = this.#text(callText('Memory.deAlloc', address))
    this.sizes.delete(address)
    this.#bench.call('Memory.deAlloc', [address], { text })
    this.#check(text)
    this.#history.push(`deAlloc(${address})`)
  }

  #text(call: string): string {
    const shown = this.#history.slice(-4)
    if (shown.length === 0) return call
    const hidden = this.#history.length - shown.length
    const earlier = hidden > 0 ? `${counted(hidden, 'call')} and then ` : ''
    return `After ${earlier}${shown.join(', ')}: ${call}`
  }

  #check(text: string): void {
    const { ram } = this.#bench
    for (const [address, size] of this.sizes) {
      for (let cell = address; cell < address + size; cell++) {
        if (ram[cell] === markOf(cell)) continue
        const word = `index ${cell - address} of the block of ${counted(size, 'word')} at ${address}`
        throw new Breach('os-heap', `${text} overwrites ${word}, which is still in use`)
      }
    }
    for (let cell = SCREEN; cell < SCREEN + 32; cell++) {
      if (ram[cell] !== 0) throw new Breach('os-heap', `${text} writes to the screen, at ${cell}`)
    }
  }
}

const markOf = (cell: number): number => toWord(cell * 257 + 1)

// The book leaves open which block is taken, and makes merging optional. Its second edition wants a
// free block two words larger than the request. So each request here leaves such a block to be had.
export const MEMORY: Contract = {
  peek(bench) {
    for (const [index, address] of [...ADDRESSES, KBD].entries()) {
      const value = VALUES[index] ?? 65
      bench.ram[address] = value
      const text = `With ${value} in RAM[${address}], ${callText('Memory.peek', address)}`
      expectValue(text, bench.call('Memory.peek', [address]), value)
    }
  },

  poke(bench) {
    for (const [index, address] of ADDRESSES.entries()) {
      const expected = bench.ram.with(address, VALUES[index])
      bench.call('Memory.poke', [address, VALUES[index]])
      const wrong = expected.findIndex(
        (value, cell) => (cell >= HEAP_BASE || cell === address) && bench.ram[cell] !== value,
      )
      if (wrong < 0) continue
      const text = `After ${callText('Memory.poke', address, VALUES[index])}, RAM[${wrong}]`
      expectValue(text, bench.ram[wrong], expected[wrong])
    }
  },

  alloc(bench, random) {
    const blocks = new Blocks(bench)
    const sizes = [1, 1, 2, 3, 500, 8000, ...random.several(60, 60, () => random.between(1, 90))]
    for (const size of sizes) blocks.alloc(size)
  },

  deAlloc(bench, random) {
    const blocks = new Blocks(bench)
    const shuffled = (): number[] =>
      [...blocks.sizes.keys()]
        .map((address) => [random.fraction(), address])
        .sort(([a], [b]) => a - b)
        .map(([, address]) => address)
    // Blocks of a few sizes come and go, so that many requests fit a free block exactly or nearly.
    const churn = (words: number): void => {
      for (let left = words; left > 0; ) {
        if (random.chance(0.45) && blocks.sizes.size > 0) blocks.free(shuffled()[0])
        const size = random.pick([1, 2, 3, 4, 5, 6, 8, 9, 10, 12])
        blocks.alloc(size)
        left -= size + 2
      }
    }
    churn(600)
    for (const address of shuffled()) blocks.free(address)
    for (let size = 1000; size > 900; size -= 20) {
      const remark = size < 1000 ? `, with a freed block of ${size + 20} words to use again,` : ''
      for (let count = 0; count < 12; count++) blocks.alloc(size, remark)
      for (const address of shuffled()) blocks.free(address)
    }
    churn(4000)
  },
}
