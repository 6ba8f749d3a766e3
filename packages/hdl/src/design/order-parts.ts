/**
 * The order in which a chip's parts settle. As in the course's simulators, a loop is judged by
 * whole parts: every unclocked input of a part is taken to reach every unclocked output.
 */
import { components, isCycle, type Reporter } from '@nandpack/core'
import { loop } from '../problems.ts'
import type { UsedPart } from './connect.ts'
import { type Design, type Link, signalsOf } from './design.ts'

const unclockedInputs = ({ part, design }: UsedPart): Link[] =>
  part.inputs.filter(({ pin }) => !design.clockedInputs[pin])

const unclockedOutputs = ({ part, design }: UsedPart): Link[] =>
  part.outputs.filter(({ pin }) => !design.clockedOutputs[pin])

/** Sets the design's `parts`, and which of its pins are clocked. */
export function orderParts(design: Design, parts: UsedPart[], reporter: Reporter): void {
  const sources = new Map<number, UsedPart>()
  for (const used of parts)
    for (const { signal } of unclockedOutputs(used)) sources.set(signal, used)
  const feedersOf = (used: UsedPart): UsedPart[] =>
    unclockedInputs(used).flatMap(({ signal }) => sources.get(signal) ?? [])

  const groups = components(parts, feedersOf)
  for (const group of groups) {
    if (!isCycle(group, feedersOf)) continue
    const first = group.reduce((a, b) => (b.part.line < a.part.line ? b : a))
    const signals = signalsOf(design)
    const names = loopFrom(first, new Set(group), sources).map((signal) => signals[signal].name)
    reporter.report(loop(names), first.syntax)
  }
  const ordered = groups.flat()
  design.parts = ordered.map(({ part }) => part)

  const { inputs, outputs } = design
  const fedByInputs = spread(inputs.keys(), ordered, unclockedInputs, unclockedOutputs)
  const outputSignals = outputs.map((_, pin) => inputs.length + pin)
  const feedOutputs = spread(outputSignals, ordered.toReversed(), unclockedOutputs, unclockedInputs)
  design.clockedInputs = inputs.map((_, signal) => !feedOutputs.has(signal))
  design.clockedOutputs = outputSignals.map((signal) => !fedByInputs.has(signal))
}

/** The signals that `start` reaches through the parts, from one side of each to the other. */
function spread(
  start: Iterable<number>,
  parts: UsedPart[],
  from: (used: UsedPart) => Link[],
  to: (used: UsedPart) => Link[],
): Set<number> {
  const reached = new Set(start)
  for (const used of parts) {
    if (!from(used).some(({ signal }) => reached.has(signal))) continue
    for (const { signal } of to(used)) reached.add(signal)
  }
  return reached
}

/** The signals of one loop within `group`, in the direction that they flow. */
function loopFrom(start: UsedPart, group: Set<UsedPart>, sources: Map<number, UsedPart>): number[] {
  const signals: number[] = []
  const visits = new Map<UsedPart, number>()
  let used = start
  while (!visits.has(used)) {
    visits.set(used, signals.length)
    const feeds = ({ signal }: Link): boolean => group.has(sources.get(signal) as UsedPart)
    const { signal } = unclockedInputs(used).find(feeds) as Link
    signals.push(signal)
    used = sources.get(signal) as UsedPart
  }
  return signals.slice(visits.get(used)).reverse()
}
