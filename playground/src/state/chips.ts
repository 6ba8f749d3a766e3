// The chip that is open in a folder of chips, running on the page's own thread.
import { isChipFolder } from '@nandpack/builder/portable'
import { CompileError, isChipFile } from '@nandpack/core'
import { compileChip, RunningChip } from '@nandpack/hdl'
import { computed, effect, signal } from '@preact/signals'
import { Refusal } from '../refusal.ts'
import { verdicts } from './analysis.ts'
import { answered } from './build.ts'
import { openName } from './open-file.ts'
import { files } from './workspace.ts'

export const showsChips = computed(() => isChipFolder([...files.value.keys()]))

/** The file in the editor or, where that is a script or its comparison file, the chip it tests. */
export const chipFile = computed(() => {
  const name = openName.value ?? ''
  if (!showsChips.value) return undefined
  if (isChipFile(name)) return name
  return verdicts.value?.find(({ script, read }) => script === name || read?.includes(name))?.chip
})

/** A new object after each change, so that signals see it. */
export const bench = signal<{ chip: RunningChip; file: string } | undefined>(undefined)
export const hasChipErrors = signal(false)

function change(action: (chip: RunningChip) => void): void {
  const now = bench.peek()
  if (!now) return
  action(now.chip)
  bench.value = { ...now }
}

/** Throws `Refusal`. */
export function setPin(name: string, value: number): void {
  try {
    change((chip) => chip.set(name, value).eval())
  } catch (error) {
    throw error instanceof RangeError ? new Refusal(error.message) : error
  }
}

export const advanceClock = (): void =>
  change((chip) => (chip.isAfterTick ? chip.tock() : chip.tick()))

export function resetChip(): void {
  const now = bench.peek()
  if (now) bench.value = { ...now, chip: new RunningChip(now.chip.chip) }
}

function start(texts: Record<string, string>, file: string): void {
  const running = bench.peek()?.file === file ? bench.peek()?.chip : undefined
  try {
    const chip = compileChip(texts, file)
    bench.value = { chip: running?.replace(chip) ?? new RunningChip(chip), file }
    hasChipErrors.value = false
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    // The last good version stays, so that the pane does not jump while a line is half typed.
    if (!running) bench.value = undefined
    hasChipErrors.value = true
  }
}

export function followChips(): void {
  effect(() => {
    const [file, texts] = [chipFile.value, answered.value?.files]
    if (file === undefined || !texts) bench.value = undefined
    else start(texts, file)
  })
}
