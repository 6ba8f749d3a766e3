import type { SourceLine } from '@nandpack/harness'
import type { JSX } from 'preact'
import { goTo } from '../state/selection.ts'

/** `at` is a line of the editor's text. One of the machine's goes through `inEditor` first. */
export function SourceLink({ at, text }: { at: SourceLine; text?: string }): JSX.Element {
  return (
    <button type="button" class="link" onClick={() => goTo(at)}>
      {text ?? `${at.file}:${at.line}`}
    </button>
  )
}
