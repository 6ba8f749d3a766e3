import { counted, HEAP_BASE, SCREEN } from '@nandpack/core'
import { Breach } from './contract.ts'

const GUARD_WORDS = 2
const GUARD = 0x6b6b
/** What a block holds at first: no length, character or heap address that anyone would store. */
const LITTER = 0x5a5a

/** The class that is linked with a `GuardedHeap`. On entry, `alloc`'s size is replaced by the block. */
export const GUARDED_MEMORY = {
  'Memory.jack': `class Memory {
    function void init() { return; }
    function int peek(Array address) { return address[0]; }
    function void poke(Array address, int value) { let address[0] = value; return; }
    function int alloc(int block) { return block; }
    function void deAlloc(Array block) { return; }
  }`,
}

/**
 * Stands in for `Memory.alloc` and `deAlloc` while another class is judged. Guard words around each
 * block show a write past its ends.
 */
export class GuardedHeap {
  /** The size of each block in use, by address. */
  readonly blocks: Map<number, number>
  /** Whether new blocks hold rubbish, as those that the book's `alloc` uses again do. */
  readonly #isLittered: boolean
  readonly #freed: Map<number, number>
  readonly #ram: Int32Array
  #top: number

  constructor(ram: Int32Array, from?: GuardedHeap, isLittered = false) {
    this.#isLittered = isLittered
    this.#ram = ram
    this.blocks = new Map(from?.blocks)
    this.#freed = new Map(from ? from.#freed : [])
    this.#top = from ? from.#top : HEAP_BASE
  }

  /** `call` words the call under way, for a message. */
  alloc(size: number, call: () => string): number {
    if (size < 0) throw new Breach('os-heap', `${call()} asks \`Memory.alloc\` for ${size} words`)
    const address = this.#place(size)
    if (address === undefined) {
      const count = counted(this.blocks.size, 'block')
      throw new Breach('os-heap', `${call()} finds the heap full, with ${count} never freed`)
    }
    this.blocks.set(address, size)
    this.#ram.fill(GUARD, address - GUARD_WORDS, address + size + GUARD_WORDS)
    this.#ram.fill(this.#isLittered ? LITTER : 0, address, address + size)
    return address
  }

  /** Like many a `deAlloc`, it lets `null` pass. */
  free(address: number, call: () => string): void {
    if (address === 0) return
    const size = this.blocks.get(address)
    if (size === undefined) {
      const what = this.#freed.has(address) ? 'is free already' : 'did not come from `Memory.alloc`'
      throw new Breach('os-heap', `${call()} frees the address ${address}, which ${what}`)
    }
    this.check(call)
    this.blocks.delete(address)
    this.#freed.set(address, size)
  }

  check(call: () => string): void {
    for (const [address, size] of this.blocks) {
      for (let word = 0; word < GUARD_WORDS; word++) {
        const after = size + word
        const index = this.#ram[address + after] === GUARD ? -1 - word : after
        if (this.#ram[address + index] === GUARD) continue
        const block = `a block of ${counted(size, 'word')}`
        throw new Breach('os-heap', `${call()} writes to index ${index} of ${block}`)
      }
    }
  }

  #place(size: number): number | undefined {
    const end = this.#top + size + 2 * GUARD_WORDS
    if (end <= SCREEN) {
      this.#top = end
      return end - size - GUARD_WORDS
    }
    const [address] = [...this.#freed].find(([, room]) => room >= size) ?? []
    if (address !== undefined) this.#freed.delete(address)
    return address
  }
}
