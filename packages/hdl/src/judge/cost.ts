import { type Chip, type Design, type Part, signalsOf } from '../design/design.ts'
import { ByCircuit } from '../design/known-files.ts'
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
const FROM_STATE: Paths = new Map([[STATE, 0]])

/** For one bit: the longest path to it from each input bit that reaches it. */
type Paths = Map<number, number>

/** The paths to each input bit of a part, by its key. */
type Fed = (Paths | undefined)[]

interface Timing {
  /** By pin and bit. */
  outputs: Paths[][]
  /** The paths that end in something that the clock stores. */
  stored: Paths
}

/** A key in `Paths`. No pin has more than 32 bits. */
const keyOf = (pin: number, bit: number): number => pin * 32 + bit

const knownTimings = new ByCircuit<Timing>()

export function costOf({ designs }: Chip): ChipCost {
  const used = new Set(designs.flatMap(({ builtIn }) => builtIn ?? []))
  const builtIns = [...used].filter((name) => name !== 'Nand' && name !== 'DFF').sort()
  const { nands } = sizesOf(designs)[designs.length - 1]
  if (!builtIns.every((name) => STORAGE.test(name))) return { nands, builtIns }
  const timings: Timing[] = []
  for (const design of designs) {
    const workOut = (): Timing =>
      design.builtIn ? builtInTiming(design) : timingOf(design, designs, timings)
    timings.push(knownTimings.obtain(design, workOut))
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
  const feeding = ({ inputs }: Part): Fed => {
    const fed: Fed = []
    for (const { pin, pinLow, signal, signalLow, width } of inputs) {
      for (let bit = 0; bit < width; bit++) {
        fed[keyOf(pin, pinLow + bit)] = signals[signal]?.[signalLow + bit]
      }
    }
    return fed
  }
  // A clocked output may feed a part that comes before its own, so those are worked out first.
  for (const isClocked of [true, false]) {
    for (const part of design.parts) {
      const { clockedOutputs } = designs[part.design]
      const links = part.outputs.filter(({ pin }) => clockedOutputs[pin] === isClocked)
      const fed = links.length > 0 ? feeding(part) : []
      for (const { pin, pinLow, signal, signalLow, width } of links) {
        const within = timings[part.design].outputs[pin]
        for (let bit = 0; bit < width; bit++) {
          signals[signal][signalLow + bit] = extend(within[pinLow + bit], fed, new Map())
        }
      }
    }
  }
  for (const part of design.parts) {
    const within = timings[part.design].stored
    if (within.size > 0) extend(within, feeding(part), stored)
  }
  const { inputs, outputs } = design
  return { outputs: signals.slice(inputs.length, inputs.length + outputs.length), stored }
}

/** Adds to `paths` those that reach a part's inputs and go on `within` it. */
function extend(within: Paths, fed: Fed, paths: Paths): Paths {
  // Unlike a loop over the entries, `forEach` makes no array for each.
  within.forEach((inside, input) => {
    const reaching = input === STATE ? FROM_STATE : fed[input]
    reaching?.forEach((before, start) => {
      if (before + inside > (paths.get(start) ?? -1)) paths.set(start, before + inside)
    })
  })
  return paths
}
