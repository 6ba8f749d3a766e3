import type { ChipVariable, RunningChip } from '@nandpack/hdl'
import { MAX_WAVEFORM_LENGTH } from '../limits.ts'
import type { Signal, Waveform } from '../types.ts'

/** Keeps the latest moments of a run, since a failure ends it. */
export class Recorder {
  readonly waveform: Waveform = { moments: [], signals: [], isCut: false }
  /** Whether something was set since the last moment. */
  isStale = true
  readonly #running: RunningChip
  /** One for each signal. */
  readonly #variables: ChipVariable[] = []

  constructor(running: RunningChip) {
    this.#running = running
    const { chip, wires } = running
    for (const { name } of chip.inputs) this.follow(name, 'input')
    for (const { name } of chip.outputs) this.follow(name, 'output')
    for (const { name } of wires) this.follow(name, 'internal')
  }

  /** A signal cannot join once the first moment is recorded. */
  follow(name: string, kind: Signal['kind']): void {
    const { moments, signals } = this.waveform
    const variable = this.#running.variable(name)
    if (!variable || moments.length > 0) return
    signals.push({ name, width: variable.width, kind, values: [] })
    this.#variables.push(variable)
  }

  record(line: number): void {
    const { moments, signals } = this.waveform
    if (moments.length >= MAX_WAVEFORM_LENGTH) {
      for (const list of [moments, ...signals.map(({ values }) => values)]) {
        list.splice(0, MAX_WAVEFORM_LENGTH / 2)
      }
      this.waveform.isCut = true
    }
    moments.push({ time: this.#running.time, line })
    this.#variables.forEach((variable, index) => void signals[index].values.push(variable.get()))
    this.isStale = false
  }

  noteRow(row: number, line: number): void {
    const { moments } = this.waveform
    if (this.isStale || moments[moments.length - 1].row !== undefined) this.record(line)
    moments[moments.length - 1].row = row
  }
}
