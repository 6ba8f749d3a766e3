import { type Access, ARG, LCL, SCREEN, SP, STACK_BASE, STATIC_BASE } from '@nandpack/core'
import type { MemoryMistake } from '@nandpack/emulator'
import type { Leak } from '../types/run.ts'
import { type Call, callsAt, type Moment } from './code.ts'
import { type Block, Heap, type SavedHeap, type Trace } from './heap.ts'
import { accessMistake } from './heap-access.ts'
import { doubleDispose, invalidDispose, outsideHeap, overlappingBlocks } from './heap-mistakes.ts'
import { findLeaks } from './leaks.ts'
import { HEAP_FUNCTIONS } from './scope.ts'

/** Enough to get from `Memory.alloc` through any OS to the user's line and its caller. */
const CALLS_KEPT = 8

/** A call of one of `HEAP_FUNCTIONS` that has not returned. */
interface Pending {
  trace: Trace
  /** Only for `alloc`. */
  size: number | undefined
}

interface Saved {
  heap: SavedHeap
  pending: Pending | undefined
  cycle: number
  adopted: number
}

/**
 * Follows the heap by what goes into and comes out of `Memory.alloc` and `Memory.deAlloc`, and so
 * works with any `Memory` class. It never changes the machine.
 */
export class HeapChecker {
  readonly #heap = new Heap()
  readonly tags = this.#heap.tags
  #pending: Pending | undefined
  /** What calls from outside left, which a replay does not run again, and how many are applied. */
  #adoptions: Saved[] = []
  #adopted = 0

  /** At the first instruction of one of `HEAP_FUNCTIONS`. */
  enter(moment: Moment, name: string): MemoryMistake | undefined {
    // What an allocator does for its own ends is its own business.
    if (this.#pending) return undefined
    const { code, ram } = moment
    const trace = { code, calls: callsAt(moment, CALLS_KEPT) }
    const argument = ram[ram[ARG]]
    if (name === 'Memory.deAlloc') {
      const block = this.#heap.blocks.get(argument)
      if (block?.freed) return doubleDispose(block)
      if (!block) return invalidDispose(argument, this.#heap.holderOf(argument))
      this.#heap.free(block, trace)
    } else if (name === 'Memory.init') {
      this.#heap.clear()
    }
    this.#pending = { trace, size: name === 'Memory.alloc' ? argument : undefined }
    return undefined
  }

  /** At a `return` in one of them. */
  leave(moment: Moment, start: number): MemoryMistake | undefined {
    const pending = this.#pending
    if (!pending) return undefined
    // A live swap may have moved the frame.
    const isSameFrame = pending.trace.calls[0].lcl === moment.ram[LCL]
    if (!isSameFrame && isInAllocator(moment, callsAt(moment))) return undefined
    this.#pending = undefined
    const { size, trace } = pending
    // An allocator that has no room may return null or -1.
    if (size === undefined || size < 0 || start === 0 || start === -1) return undefined
    // The course's own runs off its free list instead. Some take the stack's spare words on purpose.
    if (start < moment.ram[SP] || start + size > SCREEN) return outsideHeap(size, start)
    const block = { start, size, allocated: trace, freed: undefined }
    for (const old of this.#heap.add(block)) {
      if (old.freed) this.#markPointersTo(old, moment, trace.calls)
      else if (!moment.code.freesOtherwise()) return overlappingBlocks(block, old)
    }
    return undefined
  }

  access(
    moment: Moment,
    access: Access,
    address: number,
    isWrite: boolean,
  ): MemoryMistake | undefined {
    const mistake = accessMistake(this.#heap, moment, access, address, isWrite)
    return this.#pending ? undefined : mistake
  }

  /** Of the block in use that starts at `address`. */
  sizeOf(address: number): number | undefined {
    const block = this.#heap.blocks.get(address)
    return block?.freed ? undefined : block?.size
  }

  /** `held` are words outside the variables that may be pointers, such as the registers. */
  leaks(moment: Moment, held: number[] = []): Leak[] {
    return findLeaks(this.#heap, moment, held)
  }

  clear(): void {
    this.#heap.clear()
    this.#pending = undefined
    this.followSwap()
  }

  /** The same heap goes on in other code, whose variables may have other cells. */
  followSwap(): void {
    this.#heap.unmarkAll()
    this.#adoptions = []
    this.#adopted = 0
  }

  save(): unknown {
    return this.#saved(0)
  }

  restore(saved: unknown): void {
    const { heap, pending, adopted } = saved as Saved
    this.#heap.restore(heap)
    this.#pending = pending
    this.#adopted = Math.min(adopted, this.#adoptions.length)
  }

  /** Starts a call from outside with the blocks that the machine's checker knows. */
  copy(other: HeapChecker): void {
    this.#heap.restore(other.#heap.save())
    this.#pending = undefined
  }

  /** Takes the blocks that another checker knows, after a call from outside at `cycle`. */
  adopt(other: HeapChecker, cycle: number): void {
    this.#heap.restore(other.#heap.save())
    this.#adoptions.length = this.#adopted
    if (this.#adoptions.at(-1)?.cycle === cycle) this.#adoptions.pop()
    this.#adopted = this.#adoptions.push(this.#saved(cycle))
  }

  /** In a replay, applies what calls from outside had done by `cycle`. */
  catchUp(cycle: number): void {
    while (this.#adopted < this.#adoptions.length) {
      const adoption = this.#adoptions[this.#adopted]
      if (adoption.cycle > cycle) return
      this.#heap.restore(adoption.heap)
      this.#adopted++
    }
  }

  /** The machine has gone back to `cycle`, and will live what follows anew. */
  forgetAfter(cycle: number): void {
    this.catchUp(cycle)
    this.#adoptions.length = this.#adopted
  }

  #saved(cycle: number): Saved {
    return { heap: this.#heap.save(), pending: this.#pending, cycle, adopted: this.#adopted }
  }

  /** Tags can no longer tell these variables from good pointers to the new block. */
  #markPointersTo(block: Block, { code, ram }: Moment, calls: Call[]): void {
    const heap = this.#heap
    heap.markDangling(block, ram, STATIC_BASE, STATIC_BASE + code.staticOwners.length)
    heap.markDangling(block, ram, STACK_BASE, calls[0].arg)
    let previous = 0
    for (const { self } of calls) {
      const object = self === previous ? undefined : heap.blocks.get(self)
      previous = self
      if (!object || object.freed || object.allocated.calls === calls) continue
      heap.markDangling(block, ram, self, self + object.size)
    }
  }
}

function isInAllocator({ code }: Moment, calls: Call[]): boolean {
  for (let depth = 1; depth < calls.length; depth++) {
    if (HEAP_FUNCTIONS.includes(code.functionAt(calls[depth].address) ?? '')) return true
  }
  return false
}
