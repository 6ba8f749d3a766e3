/** The WebAssembly instructions that we use. All values are i32 unless the name says otherwise. */
export const Op = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  select: 0x1b,
  get: 0x20,
  set: 0x21,
  load: 0x28,
  load64: 0x29,
  load16Signed: 0x2e,
  load16: 0x2f,
  store: 0x36,
  store64: 0x37,
  store16: 0x3b,
  const: 0x41,
  const64: 0x42,
  eq: 0x46,
  ne: 0x47,
  lt: 0x48,
  gt: 0x4a,
  le: 0x4c,
  ge: 0x4e,
  leUnsigned: 0x4d,
  geUnsigned: 0x4f,
  add: 0x6a,
  sub: 0x6b,
  mul: 0x6c,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shl: 0x74,
  shrUnsigned: 0x76,
  add64: 0x7c,
  extend16: 0xc1,
} as const

const NO_RESULT = 0x40

/** Names an open block or loop. */
export interface Label {
  depth: number
}

/** Writes WebAssembly's binary format. */
export class Encoder {
  #bytes = new Uint8Array(1 << 12)
  #length = 0
  #depth = 0
  /** One more than the highest local that was set. */
  localCount = 0

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#bytes.subarray(0, this.#length)
  }

  op(byte: number): this {
    if (this.#length === this.#bytes.length) this.#grow(1)
    this.#bytes[this.#length++] = byte
    return this
  }

  append(bytes: ArrayLike<number>): this {
    if (this.#length + bytes.length > this.#bytes.length) this.#grow(bytes.length)
    this.#bytes.set(bytes, this.#length)
    this.#length += bytes.length
    return this
  }

  unsigned(value: number): this {
    let rest = value
    for (; rest >= 0x80; rest >>>= 7) this.op((rest & 0x7f) | 0x80)
    return this.op(rest)
  }

  const(value: number): this {
    this.op(Op.const)
    let rest = value
    for (; rest < -0x40 || rest >= 0x40; rest >>= 7) this.op((rest & 0x7f) | 0x80)
    return this.op(rest & 0x7f)
  }

  get(local: number): this {
    return this.op(Op.get).unsigned(local)
  }

  set(local: number): this {
    this.localCount = Math.max(this.localCount, local + 1)
    return this.op(Op.set).unsigned(local)
  }

  /** A load or a store at `offset` from the address on the stack. */
  access(op: number, offset: number): this {
    return this.op(op).op(0).unsigned(offset)
  }

  /** Begins a block, a loop or an if. */
  open(op: number): Label {
    this.op(op).op(NO_RESULT)
    return { depth: this.#depth++ }
  }

  close(): this {
    this.#depth--
    return this.op(Op.end)
  }

  branch(label: Label): this {
    return this.op(Op.br).#label(label)
  }

  branchTable(labels: Label[], otherwise: Label): this {
    this.op(Op.brTable).unsigned(labels.length)
    for (const label of labels) this.#label(label)
    return this.#label(otherwise)
  }

  #label({ depth }: Label): this {
    return this.unsigned(this.#depth - 1 - depth)
  }

  #grow(extra: number): void {
    const larger = new Uint8Array(2 * (this.#length + extra))
    larger.set(this.bytes)
    this.#bytes = larger
  }
}

const I32 = 0x7f
const Section = { type: 1, function: 3, memory: 5, export: 7, code: 10 } as const

/** A module of functions from two i32 to one. It exports the first as `run`, and `memory`. */
export function encodeModule(bodies: Encoder[], pages: number): Uint8Array<ArrayBuffer> {
  const sized = ({ bytes }: Encoder): Uint8Array => {
    return new Encoder().unsigned(bytes.length).append(bytes).bytes
  }
  const name = (text: string): number[] => [text.length, ...new TextEncoder().encode(text)]
  const module = new Encoder().append([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0])
  const section = (id: number, count: number, items: ArrayLike<number>): void => {
    module.op(id).append(sized(new Encoder().unsigned(count).append(items)))
  }
  const code = new Encoder()
  for (const { localCount, bytes } of bodies) {
    code.append(sized(new Encoder().op(1).unsigned(localCount).op(I32).append(bytes).op(Op.end)))
  }

  section(Section.type, 1, [0x60, 2, I32, I32, 1, I32])
  section(Section.function, bodies.length, new Uint8Array(bodies.length))
  section(Section.memory, 1, new Encoder().op(1).unsigned(pages).unsigned(pages).bytes)
  section(Section.export, 2, [...name('run'), 0, 0, ...name('memory'), 2, 0])
  section(Section.code, bodies.length, code.bytes)
  return module.bytes
}
