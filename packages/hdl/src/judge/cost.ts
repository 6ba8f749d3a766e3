import { type Chip, type Design, signalsOf } from '../design/design.ts'
import { sizesOf } from '../design/size.ts'

export interface ChipCost {
  nands: number
  /** The built-in parts that it uses besides `Nand` and `DFF`. Their Nands are not counted. */
  builtIns: string[]
  /**
   * The most Nands that a signal passes between inputs, outputs and state. Missing where built-in
   * logic hides some.
   */
  longestPath?: number
}

/** Parts that only hold values, and add no Nands to a path. */
const STORAGE = /^(DFF|RAM\w+|ROM32K|Screen|Keyboard)$/
/** Stands among a chip's input bits for all of its flip-flops and memories. */
const STATE = -1
const NO_PATHS: Paths = new Map()

/** For one bit: the longest path to it from each input bit that reaches it. */
type Paths = Map<number, number>

interface Timing {
  /** By pin and bit. */
  outputs: Paths[][]
  /** The paths that end in something that the clock stores. */
  stored: Paths
}

/** A key in `Paths`. No pin has more than 32 bits. */
const keyOf = (pin: number, bit: number): number => pin * 32 + bit

export function costOf({ designs }: Chip): ChipCost {
  const used = new Set(designs.flatMap(({ builtIn }) => builtIn ?? []))
  const builtIns = [...used].filter((name) => name !== 'Nand' && name !== 'DFF').sort()
  const { nands } = sizesOf(designs)[designs.length - 1]
  if (!builtIns.every((name) => STORAGE.test(name))) return { nands, builtIns }
  const timings: Timing[] = []
  for (const design of designs) {
    timings.push(design.builtIn ? builtInTiming(design) : timingOf(design, designs, timings))
  }
  const { outputs, stored } = timings[timings.length - 1]
  const lengths = [...outputs.flat(), stored].flatMap((paths) => [...paths.values()])
  return { nands, builtIns, longestPath: lengths.reduce((a, b) => Math.max(a, b), 0) }
}

function builtInTiming({ builtIn, inputs, outputs, clockedInputs }: Design): Timing {
  const isNand = builtIn === 'Nand'
  const through: Paths = new Map(isNand ? [] : [[STATE, 0]])
  const stored: Paths = new Map()
  for (const [pin, { width }] of inputs.entries()) {
    for (let bit = 0; bit < width; bit++) {
      if (!clockedInputs[pin]) through.set(keyOf(pin, bit), isNand ? 1 : 0)
      if (!isNand) stored.set(keyOf(pin, bit), 0)
    }
  }
  return { outputs: outputs.map(({ width }) => new Array(width).fill(through)), stored }
}

function timingOf(design: Design, designs: Design[], timings: Timing[]): Timing {
  const signals = signalsOf(design).map(({ width }, pin) =>
    Array.from({ length: width }, (_, bit) =>
      pin < design.inputs.length ? new Map([[keyOf(pin, bit), 0]]) : NO_PATHS,
    ),
  )
  const stored: Paths = new Map()
  // A clocked output may feed a part that comes before its own, so those are worked out first.
  for (const stage of ['clocked', 'unclocked', 'stored']) {
    for (const part of design.parts) {
      const fed = new Map<number, Paths>([[STATE, new Map([[STATE, 0]])]])
      for (const { pin, pinLow, signal, signalLow, width } of part.inputs) {
        for (let bit = 0; bit < width; bit++) {
          fed.set(keyOf(pin, pinLow + bit), signals[signal]?.[signalLow + bit] ?? NO_PATHS)
        }
      }
      const timing = timings[part.design]
      if (stage === 'stored') {
        extend(timing.stored, fed, stored)
        continue
      }
      for (const { pin, pinLow, signal, signalLow, width } of part.outputs) {
        if (designs[part.design].clockedOutputs[pin] !== (stage === 'clocked')) continue
        for (let bit = 0; bit < width; bit++) {
          signals[signal][signalLow + bit] = extend(
            timing.outputs[pin][pinLow + bit],
            fed,
            new Map(),
          )
        }
      }
    }
  }
  const { inputs, outputs } = design
  return { outputs: signals.slice(inputs.length, inputs.length + outputs.length), stored }
}

/** Adds to `paths` those that reach a part's inputs and go on `within` it. */
function extend(within: Paths, fed: Map<number, Paths>, paths: Paths): Paths {
  for (const [input, inside] of within) {
    for (const [start, before] of fed.get(input) ?? NO_PATHS) {
      paths.set(start, Math.max(paths.get(start) ?? 0, before + inside))
    }
  }
  return paths
}
