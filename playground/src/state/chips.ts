// The chip that is open in a folder of chips, running on the page's own thread.
import { isChipFolder } from '@nandpack/builder/portable'
import { CompileError, isChipFile } from '@nandpack/core'
import { compileChip, fitsWidth, RunningChip } from '@nandpack/hdl'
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

/** The pins that the user has set. They are set again after an edit, so its effect is seen. */
const inputs = new Map<string, number>()
const resets = signal(0)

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
    inputs.set(name, value)
  } catch (error) {
    throw error instanceof RangeError ? new Refusal(error.message) : error
  }
}

export const advanceClock = (): void =>
  change((chip) => (chip.isAfterTick ? chip.tock() : chip.tick()))

export function resetChip(): void {
  inputs.clear()
  resets.value++
}

function start(texts: Record<string, string>, file: string): void {
  if (bench.peek()?.file !== file) inputs.clear()
  try {
    const chip = new RunningChip(compileChip(texts, file))
    for (const { name, width } of chip.chip.inputs) {
      const value = inputs.get(name) ?? 0
      if (fitsWidth(value, width)) chip.set(name, value)
    }
    bench.value = { chip: chip.eval(), file }
    hasChipErrors.value = false
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    // The last good version stays, so that the pane does not jump while a line is half typed.
    if (bench.peek()?.file !== file) bench.value = undefined
    hasChipErrors.value = true
  }
}

export function followChips(): void {
  effect(() => {
    resets.value
    const [file, texts] = [chipFile.value, answered.value?.files]
    if (file === undefined || !texts) bench.value = undefined
    else start(texts, file)
  })
}
