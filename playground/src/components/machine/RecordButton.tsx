import type { JSX } from 'preact'
import { beginRecording, endRecording } from '../../state/recording.ts'

/** `onBegin` gives the keys back to the game. */
export function RecordButton({ onBegin }: { onBegin(): void }): JSX.Element {
  const end = endRecording.value
  function begin(): void {
    onBegin()
    beginRecording()
  }
  return (
    <button type="button" class="quiet record" onClick={end ?? begin}>
      <span class={end ? 'dot is-bad' : 'dot'} />
      {end ? 'Save GIF' : 'Record'}
    </button>
  )
}
