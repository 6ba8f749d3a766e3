import { type Chip, maskOf, type Part, type Pin, signalsOf, topOf } from '../design/design.ts'

export interface Feeders {
  /** The parts that drive the bits. None, where the bits are left at 0. */
  parts: Pick<Part, 'name' | 'line'>[]
  /** The internal pins that feed those parts, the nearest first. */
  wires: Pin[]
}

/** What lies behind the bits of `mask` in the output or internal pin `name`. */
export function feedersOf(chip: Chip, name: string, mask: number): Feeders {
  const design = topOf(chip)
  const signals = signalsOf(design)
  const start = signals.findIndex((signal) => signal.name === name)
  const drives = ({ outputs }: Part): boolean =>
    outputs.some((link) => link.signal === start && (maskOf(link.width) << link.signalLow) & mask)
  const drivers = design.parts.filter(drives)

  const sources = new Map(
    design.parts.flatMap((part) => part.outputs.map(({ signal }) => [signal, part] as const)),
  )
  const reached = new Set(drivers)
  const wires = new Set<Pin>()
  for (const { inputs } of reached) {
    for (const { signal } of inputs) {
      const source = sources.get(signal)
      if (!source) continue
      wires.add(signals[signal])
      reached.add(source)
    }
  }
  return { parts: drivers.map(({ name, line }) => ({ name, line })), wires: [...wires] }
}
