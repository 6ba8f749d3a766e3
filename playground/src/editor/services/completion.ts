import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete'
import type { Extension } from '@codemirror/state'
import { keymap } from '@codemirror/view'
import { ask } from '../../state/language.ts'
import { positionOf } from './positions.ts'

const WORD = /[\p{L}\p{N}_]*$/u

export function completion(file: string): Extension {
  async function offers(context: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos, explicit } = context
    const from = context.matchBefore(WORD)?.from ?? pos
    if (from === pos && !explicit && state.sliceDoc(pos - 1, pos) !== '.') return null
    const all = (await ask('completions', file, positionOf(state.doc, pos))) ?? []
    const options = all.map(({ label, detail, documentation }, index) => ({
      label,
      detail,
      info: documentation,
      sortText: String(index).padStart(5, '0'),
    }))
    return { from, options, validFor: /^\w*$/ }
  }
  return [
    autocompletion({ override: [offers], icons: false, activateOnTypingDelay: 20 }),
    keymap.of([{ key: 'Tab', run: acceptCompletion }]),
  ]
}
