import { RECORDING_LIMITS, Recording } from '@nandpack/game'
import { effect, signal } from '@preact/signals'
import { nameOf, programId } from '../catalog/catalog.ts'
import { download } from './exporting.ts'
import { liveRam } from './machine.ts'
import { notify } from './notices.ts'

/** The most that the GIF shows of any time in which the machine stands still or the tab is hidden. */
const LONGEST_STILL_MS = 500

/** While the screen is being recorded, what ends that and downloads the GIF. */
export const endRecording = signal<(() => void) | undefined>(undefined)

export function beginRecording(): void {
  const name = nameOf(programId.value ?? '')
  const recording = new Recording()
  let [time, lastSeen] = [0, performance.now()]

  function addFrame(ram: Int16Array): void {
    const passed = performance.now() - lastSeen
    time += Math.min(passed, LONGEST_STILL_MS)
    lastSeen += passed
    recording.add(ram, time)
  }

  const stopFollowing = effect(() => {
    addFrame(liveRam.value)
    if (!recording.isFull) return
    notify({ text: `The recording has ended at its limit of ${RECORDING_LIMITS}.` })
    endRecording.peek()?.()
  })
  endRecording.value = () => {
    endRecording.value = undefined
    stopFollowing()
    download(`${name}.gif`, recording.finish())
  }
}
