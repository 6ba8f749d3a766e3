import { type Chip, type Design, type Pin, topOf } from '../design/design.ts'
import { builtInNetlist, flatten } from '../flatten.ts'
import { BUILT_INS } from '../netlist/built-ins.ts'
import { type PinMatch, prove } from '../proof/equivalence.ts'
import { Simulator } from '../simulate/simulator.ts'
import { shown } from '../simulate/variables.ts'
import { KEY, type Sequence, sequencesFor } from './sequences.ts'

/** Each replays the sequence, so they are limited. */
const MOST_ATTEMPTS = 300
const ALU_FLAGS = ['zr', 'ng']

const comparisons = new WeakMap<Chip, ChipComparison | undefined>()

export interface WrongOutput extends Pin {
  expected: number
  actual: number
}

export interface ChipDifference {
  /** The inputs of each step, by pin. A clocked chip gets a tick and a tock after each. */
  steps: Record<string, number>[]
  isClocked: boolean
  /** Whether the outputs were wrong only after the last step's tock. */
  afterClock: boolean
  outputs: WrongOutput[]
  /** An input whose bits the chip takes in the reverse order, where that is all that is wrong. */
  reversedInput?: string
}

export interface ChipComparison {
  /** Whether it covered every possible input. Otherwise it ran seeded sequences. */
  isExhaustive: boolean
  difference?: ChipDifference
  /** Outputs that are left for a later stage, and were not compared. */
  postponed?: string[]
}

interface Pair {
  own: Simulator
  builtIn: Simulator
  match: PinMatch
  inputs: Pin[]
  outputs: Pin[]
  isClocked: boolean
}

/** Undefined where the course has no chip of this name and pins, or the chip has no outputs. */
export function compareWithBuiltIn(chip: Chip): ChipComparison | undefined {
  if (!comparisons.has(chip)) {
    const postponed = postponedOutputs(topOf(chip))
    const comparison = compare(chip, postponed.length > 0 ? 'ALUNoStat' : chip.name)
    comparisons.set(
      chip,
      comparison && postponed.length > 0 ? { ...comparison, postponed } : comparison,
    )
  }
  return comparisons.get(chip)
}

/** The course has students build the ALU without its two flags first. */
function postponedOutputs({ name, inputs, outputs, parts }: Design): string[] {
  const driven = parts.flatMap((part) =>
    part.outputs.map(({ signal }) => outputs[signal - inputs.length]?.name),
  )
  return name === 'ALU' && !ALU_FLAGS.some((flag) => driven.includes(flag)) ? ALU_FLAGS : []
}

function compare(chip: Chip, name: string): ChipComparison | undefined {
  const course = BUILT_INS.get(name)
  if (!course || course.outputs.length === 0 || course.inputs.length === 0) return undefined
  const { inputs, outputs, clocked } = course
  const design = topOf(chip)
  const among = (theirs: Pin[], own: Pin[]): number[] =>
    theirs.map(({ name, width }) =>
      own.findIndex((pin) => pin.name === name && pin.width === width),
    )
  const match = { inputs: among(inputs, design.inputs), outputs: among(outputs, design.outputs) }
  if ([...match.inputs, ...match.outputs].includes(-1)) return undefined
  const [own, builtIn] = [flatten(chip), builtInNetlist(name)]
  const proof = prove(own, builtIn, match)
  if (proof?.agrees) return { isExhaustive: true }
  const simulators = { own: new Simulator(own), builtIn: new Simulator(builtIn) }
  const pair = { ...simulators, match, inputs, outputs, isClocked: clocked !== undefined }
  if (proof) {
    const difference = replay(pair, [proof.inputs]) as ChipDifference
    if (proof.reversedInput !== undefined)
      difference.reversedInput = inputs[proof.reversedInput].name
    return { isExhaustive: true, difference }
  }
  for (const sequence of sequencesFor(inputs)) {
    const difference = replay(pair, sequence)
    if (difference) return { isExhaustive: false, difference: shrink(pair, difference) }
  }
  return { isExhaustive: false }
}

/** The steps up to the first at which the outputs differ. */
function replay(pair: Pair, steps: Sequence): ChipDifference | undefined {
  const { own, builtIn, match, inputs, isClocked } = pair
  for (const simulator of [own, builtIn]) {
    simulator.reset()
    const keyboard = simulator.netlist.memories.findIndex(({ name }) => name === 'Keyboard')
    if (keyboard >= 0) simulator.words[simulator.offsets[keyboard]] = KEY
  }
  const isSame = (ownPin: number, pin: number): boolean =>
    own.values[own.netlist.outputs[ownPin].id] === builtIn.values[builtIn.netlist.outputs[pin].id]
  const differenceAfter = (
    action: 'settle' | 'tick' | 'tock',
    step: number,
  ): ChipDifference | undefined => {
    own[action]()
    builtIn[action]()
    const outputs = match.outputs.every(isSame) ? [] : wrongOutputs(pair)
    if (outputs.length === 0) return undefined
    const named = (row: number[]): Record<string, number> =>
      Object.fromEntries(inputs.map(({ name, width }, pin) => [name, shown(row[pin], width)]))
    return {
      steps: steps.slice(0, step + 1).map(named),
      isClocked,
      afterClock: action === 'tock',
      outputs,
    }
  }
  for (let step = 0; step < steps.length; step++) {
    steps[step].forEach((value, pin) => {
      own.values[own.netlist.inputs[match.inputs[pin]].id] = value
      builtIn.values[builtIn.netlist.inputs[pin].id] = value
    })
    const difference = isClocked
      ? (differenceAfter('tick', step) ?? differenceAfter('tock', step))
      : differenceAfter('settle', step)
    if (difference) return difference
  }
  return undefined
}

function wrongOutputs({ own, builtIn, outputs, match }: Pair): WrongOutput[] {
  const read = ({ netlist, values }: Simulator, pin: number): number =>
    shown(values[netlist.outputs[pin].id], netlist.outputs[pin].width)
  const all = outputs.map((pin, index) => ({
    ...pin,
    expected: read(builtIn, index),
    actual: read(own, match.outputs[index]),
  }))
  // The book lets a CPU's `outM` be anything while it is not writing.
  const isIdle = all.some(({ name, expected }) => name === 'writeM' && expected === 0)
  return all.filter(
    ({ name, expected, actual }) => expected !== actual && !(isIdle && name === 'outM'),
  )
}

/** Drops runs of steps, and then clears the data, for as long as the chips still differ. */
function shrink(pair: Pair, found: ChipDifference): ChipDifference {
  let best = found
  let attempts = MOST_ATTEMPTS
  const rows = (): Sequence =>
    best.steps.map((step) => pair.inputs.map(({ name }) => step[name] & 0xffff))
  const attempt = (steps: Sequence): boolean => {
    const difference = attempts-- > 0 ? replay(pair, steps) : undefined
    best = difference ?? best
    return difference !== undefined
  }
  for (let length = Math.ceil(best.steps.length / 2); length > 0; length >>= 1) {
    for (let start = 0; start < best.steps.length - 1; ) {
      if (!attempt(rows().toSpliced(start, length))) start += length
    }
  }
  for (let step = 0; step < best.steps.length; step++) {
    for (const pin of pair.inputs.keys()) {
      const current = rows()
      const smaller = [0, 1].filter((value) => value < current[step]?.[pin])
      smaller.some((value) => attempt(current.with(step, current[step].with(pin, value))))
    }
  }
  return best
}
