import { RAM_SIZE } from '@nandpack/core'
import { Tags } from '@nandpack/emulator'
import type { Call, Code } from './code.ts'

/** The innermost calls that were under way when something was done. */
export interface Trace {
  code: Code
  calls: Call[]
}

/** Never changed, so that snapshots can share it. */
export interface Block {
  readonly start: number
  readonly size: number
  readonly allocated: Trace
  readonly freed: Trace | undefined
}

export interface SavedHeap {
  blocks: Map<number, Block>
  dangling: Map<number, Dangling>
  tags: Int16Array
}

/** A cell that still points at a freed block whose words have been allocated again. */
interface Dangling {
  block: Block
  /** The cell's tag before it was marked. */
  tag: number
}

const DANGLING = -1

/** An object with no fields still has an address of its own. */
const endOf = ({ start, size }: Block): number => start + Math.max(size, 1)

/**
 * The blocks that `Memory.alloc` has given out. A word's tag is the start of its block, negated
 * once that is freed, or 0 outside blocks.
 */
export class Heap {
  readonly tags = new Tags()
  /** By start. A freed one stays until any of its words is allocated again. */
  blocks = new Map<number, Block>()
  #dangling = new Map<number, Dangling>()

  holderOf(address: number): Block | undefined {
    const tag = this.tags.words[address]
    return this.blocks.get(Math.abs(tag === DANGLING ? this.#tagUnder(address) : tag))
  }

  /** Gives the blocks whose place it takes. */
  add(block: Block): Block[] {
    const { words } = this.tags
    const replaced: Block[] = []
    for (let address = block.start; address < endOf(block); address++) {
      const old = words[address] === 0 ? undefined : this.holderOf(address)
      if (!old) continue
      replaced.push(old)
      if (old.start !== block.start) this.blocks.delete(old.start)
      this.#tag(old, 0)
    }
    this.blocks.set(block.start, block)
    this.#tag(block, block.start)
    return replaced
  }

  free(block: Block, freed: Trace): void {
    const { start, size, allocated } = block
    this.blocks.set(start, { start, size, allocated, freed })
    this.#tag(block, -start)
  }

  /** Marks the cells from `from` up to `to` that point at the block. */
  markDangling(block: Block, ram: ArrayLike<number>, from: number, to: number): void {
    const { words } = this.tags
    for (let cell = from; cell < to; cell++) {
      if (ram[cell] !== block.start || this.danglingAt(cell)?.start === block.start) continue
      const tag = words[cell] === DANGLING ? this.#tagUnder(cell) : words[cell]
      this.#dangling.set(cell, { block, tag })
      words[cell] = DANGLING
    }
  }

  danglingAt(cell: number): Block | undefined {
    return this.tags.words[cell] === DANGLING ? this.#dangling.get(cell)?.block : undefined
  }

  unmarkDangling(cell: number): void {
    this.tags.words[cell] = this.#tagUnder(cell)
  }

  unmarkAll(): void {
    for (const cell of this.#dangling.keys()) if (this.danglingAt(cell)) this.unmarkDangling(cell)
  }

  clear(): void {
    this.blocks.clear()
    this.#dangling.clear()
    this.tags.words.fill(0, 0, RAM_SIZE)
  }

  save(): SavedHeap {
    const tags = this.tags.words.slice(0, RAM_SIZE)
    return { blocks: new Map(this.blocks), dangling: new Map(this.#dangling), tags }
  }

  restore({ blocks, dangling, tags }: SavedHeap): void {
    this.blocks = new Map(blocks)
    this.#dangling = new Map(dangling)
    this.tags.words.set(tags)
  }

  #tagUnder(cell: number): number {
    return this.#dangling.get(cell)?.tag ?? 0
  }

  #tag(block: Block, tag: number): void {
    const { words } = this.tags
    // Most blocks are a few words, for which a loop is quicker than `fill`.
    for (let address = block.start, end = endOf(block); address < end; address++) {
      words[address] = tag
    }
  }
}
