import { HEAP_BASE, KBD, SCREEN, toWord } from '@nandpack/core'

/** Strings are kept apart from RAM, so that how a compiler builds them moves no other address. */
const FIRST_STRING = -31000
const MOST_STRINGS = 4000
/** Room after each block, for a compiler that makes its objects larger than ours. */
export const SLACK = 16

/** Arrows, letters that games use, and pauses. Each is held for a few reads. */
const KEYS = [0, 130, 0, 132, 131, 0, 133, 32, 0, 90, 88, 0, 128]
const READS_OF_A_KEY = 7

/** A call that the OS would refuse, or that asks for more than this one holds. */
export class Refused extends Error {}

interface Block {
  start: number
  end: number
}

/** Both runs of a program share one, so that they get the same addresses. Ours asks first. */
export class Heap {
  /** In the order in which they were asked for. */
  readonly #given: Block[] = []
  readonly #inUse = new Map<number, Block>()
  readonly #freed: Block[] = []
  #top = HEAP_BASE

  allocate(ordinal: number, size: number): Block {
    this.#given[ordinal] ??= this.#find(Math.max(size, 0) + SLACK)
    const block = this.#given[ordinal]
    this.#inUse.set(block.start, block)
    return block
  }

  free(address: number): void {
    const block = this.#inUse.get(address)
    if (block && this.#inUse.delete(address)) this.#freed.push(block)
  }

  #find(size: number): Block {
    const index = this.#freed.findIndex(({ start, end }) => end - start === size)
    if (index >= 0) return this.#freed.splice(index, 1)[0]
    const start = this.#top
    this.#top += size
    if (this.#top > SCREEN) throw new Refused('needs more heap than a check has')
    return { start, end: this.#top }
  }
}

interface Text {
  capacity: number
  characters: number[]
}

/**
 * As much of the OS as decides what a program does next. It draws nothing, starts at once, and
 * answers both runs of a program alike.
 */
export class HostOs {
  readonly #ram: Int16Array
  readonly #heap: Heap
  readonly #strings: Text[] = []
  #allocations = 0
  #keyReads = 0
  #inputs = 0

  constructor(ram: Int16Array, heap: Heap) {
    this.#ram = ram
    this.#heap = heap
  }

  /** A value as a message shows it, and as it is compared: a string by its characters. */
  show(value: number): string {
    const text = this.#strings[value - FIRST_STRING]
    return text ? `"${String.fromCharCode(...text.characters)}"` : `${value}`
  }

  call(name: string, [x, y, z]: number[]): number {
    if (name.startsWith('String.')) return this.#callString(name.slice('String.'.length), x, y, z)
    switch (name) {
      case 'Math.multiply':
        return x * y
      case 'Math.divide':
        if (y === 0) throw new Refused('divides by zero')
        return Math.trunc(x / y)
      case 'Math.abs':
        return Math.abs(x)
      case 'Math.min':
        return Math.min(x, y)
      case 'Math.max':
        return Math.max(x, y)
      case 'Math.sqrt':
        return Math.floor(Math.sqrt(x))
      case 'Memory.alloc':
      case 'Array.new':
        return this.#allocate(x)
      case 'Memory.deAlloc':
      case 'Array.dispose':
        this.#heap.free(x)
        return 0
      case 'Memory.peek':
        return this.read(x)
      case 'Memory.poke':
        this.#ram[checked(x)] = y
        return 0
      case 'Keyboard.keyPressed':
        return this.read(KBD)
      case 'Keyboard.readChar':
        return 49 + (this.#inputs++ % 9)
      case 'Keyboard.readInt':
        return 3 + (this.#inputs++ % 9)
      case 'Keyboard.readLine':
        return this.#newString(
          2,
          [...'42'].map((digit) => digit.charCodeAt(0)),
        )
      default:
        return 0
    }
  }

  read(address: number): number {
    if (address !== KBD) return this.#ram[checked(address)]
    return KEYS[Math.floor(this.#keyReads++ / READS_OF_A_KEY) % KEYS.length]
  }

  #allocate(size: number): number {
    const { start, end } = this.#heap.allocate(this.#allocations++, size)
    this.#ram.fill(0, start, end)
    return start
  }

  #newString(capacity: number, characters: number[]): number {
    if (this.#strings.length >= MOST_STRINGS)
      throw new Refused('makes more strings than a check can hold')
    return FIRST_STRING + this.#strings.push({ capacity, characters }) - 1
  }

  #callString(name: string, self: number, x: number, y: number): number {
    if (name === 'new') return this.#newString(self, [])
    const constant = ['doubleQuote', 'newLine', 'backSpace'].indexOf(name)
    if (constant >= 0) return [34, 128, 129][constant]
    const text = this.#strings[self - FIRST_STRING]
    if (!text) throw new Refused(`calls \`String.${name}\` on something that is not a string`)
    const { characters, capacity } = text
    switch (name) {
      case 'appendChar':
        if (characters.push(x) <= capacity) return self
        throw new Refused(
          `appends more characters than the ${capacity} that it gave \`String.new\``,
        )
      case 'length':
        return characters.length
      case 'charAt':
        return characters[x] ?? 0
      case 'intValue':
        return toWord(Number.parseInt(String.fromCharCode(...characters), 10))
      case 'setCharAt':
        if (x in characters) characters[x] = y
        break
      case 'eraseLastChar':
        characters.pop()
        break
      case 'setInt':
        text.characters = [...`${x}`].map((digit) => digit.charCodeAt(0))
    }
    return 0
  }
}

/** Below the heap, what lies where is the compiler's own affair. */
export function checked(address: number): number {
  if (address >= HEAP_BASE && address <= KBD) return address
  throw new Refused(`uses address ${address}, which is outside the heap and the screen`)
}
