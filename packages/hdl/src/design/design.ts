import type { Diagnostic } from '@nandpack/core'

export interface Pin {
  name: string
  width: number
}

/** Signals that every chip has, apart from its own pins. */
export const FALSE = -1
export const TRUE = -2
/** The Java simulator's `clk`: 0 from a tick to its tock, and otherwise 1. */
export const CLOCK = -3

/** Joins `width` bits of a part's pin to those of a signal of the chip that holds the part. */
export interface Link {
  /** An index into the part's inputs, or its outputs. */
  pin: number
  pinLow: number
  /** An index into `signalsOf` the chip, or one of the three above. */
  signal: number
  signalLow: number
  width: number
}

export interface Part {
  name: string
  /** An index into the chip's `designs`. */
  design: number
  line: number
  inputs: Link[]
  outputs: Link[]
}

/** One kind of chip, checked, with its names resolved. */
export interface Design {
  name: string
  inputs: Pin[]
  outputs: Pin[]
  /** Its internal pins. */
  wires: Pin[]
  /** Each comes after the parts that feed its unclocked inputs. */
  parts: Part[]
  /** For each input, that it reaches no output until the clock has ticked. */
  clockedInputs: boolean[]
  /** For each output, that no input reaches it until the clock has ticked. */
  clockedOutputs: boolean[]
  /** Its file, or else the name of the built-in chip that it is. */
  file?: string
  builtIn?: string
}

/** A chip with all that it is made of. It is plain data, so it can be cloned and stored. */
export interface Chip {
  name: string
  inputs: Pin[]
  outputs: Pin[]
  /** Each comes after those of its parts, so the chip's own is last. */
  designs: Design[]
  warnings: Diagnostic[]
  /** Those of its folder, which its scripts need. A production bundle leaves them out. */
  files?: Record<string, string>
}

export const signalsOf = ({ inputs, outputs, wires }: Design): Pin[] => [
  ...inputs,
  ...outputs,
  ...wires,
]

export const topOf = ({ designs }: Chip): Design => designs[designs.length - 1]

/** Whether it is a file whose `PARTS` are still empty, as the course hands them out. */
export const isStub = ({ builtIn, parts }: Design): boolean => !builtIn && parts.length === 0

/** `in[16], load` */
export const formatPins = (pins: Pin[]): string =>
  pins.map(({ name, width }) => (width > 1 ? `${name}[${width}]` : name)).join(', ')

/** `width` ones, as a signed 32-bit number. */
export const maskOf = (width: number): number => (-1 >>> (32 - width)) | 0

/** `out[0..3], out[7]` for the bits of `mask`, or `out` for all of them. */
export function formatBits({ name, width }: Pin, mask: number): string {
  if (mask === maskOf(width)) return name
  const lowestFirst = [...(mask >>> 0).toString(2)].reverse().join('')
  return Array.from(lowestFirst.matchAll(/1+/g), ({ 0: { length }, index }) =>
    length === 1 ? `${name}[${index}]` : `${name}[${index}..${index + length - 1}]`,
  ).join(', ')
}
