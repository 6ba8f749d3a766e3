import { forEachDiagnostic, type Diagnostic as Underline } from '@codemirror/lint'
import {
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
} from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view'
import { counted, type Diagnostic } from '@nandpack/core'
import { advice } from '../../state/language.ts'
import type { Advice } from '../../worker/language.ts'
import { underline } from '../underlines.ts'
import { applyFix } from './commands.ts'
import { spanOf } from './positions.ts'

/** The one warning that a build does not give. */
const EDITOR_ONLY = 'jack-precedence'

const setMarks = StateEffect.define<DecorationSet>()

/** Each function's words and the unused variables. They move with edits until new advice comes. */
export const adviceMarks: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    for (const effect of effects) if (effect.is(setMarks)) return effect.value
    return marks.map(changes)
  },
  provide: (field) => EditorView.decorations.from(field),
})

function marksOf({ findings, sizes }: Advice, doc: Text): DecorationSet {
  const words = sizes.map(({ line, words }) =>
    Decoration.line({ attributes: { 'data-words': counted(words, 'word') } }).range(
      doc.line(line).from,
    ),
  )
  const unused = findings
    .filter(({ severity }) => severity === 'hint')
    .map((hint) => {
      const { from, to } = spanOf(doc, hint)
      return Decoration.mark({ class: 'cm-unused', attributes: { title: hint.message } }).range(
        from,
        to,
      )
    })
  return Decoration.set([...words, ...unused], true)
}

/** Underlines the build's problems, with whatever advice there is on this very text. */
export function advised(
  state: EditorState,
  file: string,
  problems: Diagnostic[],
): { underlines: Underline[]; effects: StateEffect<unknown>[] } {
  const { doc } = state
  const given = advice.value
  if (given?.file !== file || given.text !== doc.toString()) {
    const underlines = problems.map((problem) => underline(problem, doc))
    forEachDiagnostic(state, (earlier, from, to) => {
      if (earlier.source === EDITOR_ONLY) underlines.push({ ...earlier, from, to })
    })
    return { underlines, effects: [] }
  }
  const warnings = given.findings
    .filter(({ code }) => code === EDITOR_ONLY)
    .map((finding) => ({ ...finding, severity: 'warning' as const, frame: '' }))
  const underlines = [...problems, ...warnings].map((problem): Underline => {
    const { fixes = [] } =
      given.findings.find(
        ({ code, line, column }) =>
          code === problem.code && line === problem.line && column === problem.column,
      ) ?? {}
    const actions = fixes.map((name) => ({
      name,
      apply: (view: EditorView, from: number, to: number) =>
        void applyFix(view, file, name, from, to),
    }))
    return { ...underline(problem, doc), actions }
  })
  return { underlines, effects: [setMarks.of(marksOf(given, doc))] }
}
