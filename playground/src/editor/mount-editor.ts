import { setDiagnostics, type Diagnostic as Underline } from '@codemirror/lint'
import type { EditorState, Text } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import type { Diagnostic } from '@nandpack/core'
import type { SourceLine } from '@nandpack/harness'
import { computed, effect, signal, untracked } from '@preact/signals'
import { programId } from '../catalog/catalog.ts'
import { breakpointLines } from '../state/breakpoints.ts'
import { areLinked, linesWithCodeIn, tintOf } from '../state/line-groups.ts'
import { stoppedAt } from '../state/machine.ts'
import { isOsFile, openName, openText } from '../state/open-file.ts'
import { problems } from '../state/problems.ts'
import { hovered, linked, revealed } from '../state/selection.ts'
import { createEditorState, replaceText } from './editor-state.ts'
import {
  hoveredLine,
  type LineMarks,
  linesWithCode,
  linkedLine,
  type MarkedLine,
  nextLine,
  setBreakpointLines,
} from './line-marks.ts'

/** The text may have changed since the diagnostic was made, so the position is kept within it. */
function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines))
  return Math.min(from + column - 1, to)
}

function underline(diagnostic: Diagnostic, doc: Text): Underline {
  const { line, column, endLine, endColumn, severity, message, remedy, code } = diagnostic
  const from = offsetOf(doc, line, column)
  return {
    from,
    to: Math.max(from, offsetOf(doc, endLine, endColumn)),
    severity,
    source: code,
    message: [message, remedy].join('\n').trim(),
  }
}

/** CodeMirror's own scrolling would also move a narrow page, away from the step buttons. */
function scrollToLine(view: EditorView, line: number): void {
  const { doc } = view.state
  const { top, bottom } = view.lineBlockAt(doc.line(Math.min(Math.max(line, 1), doc.lines)).from)
  const { scrollTop, clientHeight } = view.scrollDOM
  if (top < scrollTop || bottom > scrollTop + clientHeight)
    view.scrollDOM.scrollTop = top - clientHeight / 3
}

/** Keeps an editor in step with the page's state. Returns the function that removes it. */
export function mountEditor(parent: HTMLElement): () => void {
  const view = new EditorView({ parent })
  /** Each file keeps its history, cursor and place while another is shown. */
  const parked = new Map<string, [EditorState, ReturnType<EditorView['scrollSnapshot']>]>()
  const shown = signal<{ id?: string; file: string }>({ file: '' })
  const ifShown = (at?: SourceLine): SourceLine[] => (at?.file === shown.value.file ? [at] : [])
  const withCode = computed(() => linesWithCodeIn(shown.value.file))
  const linkedWith = (at?: SourceLine): SourceLine[] =>
    withCode.value.filter((other) => areLinked(other, at))
  const breakpoints = computed(() => breakpointLines(shown.value.file).join())

  function show(id: string | undefined, file: string, text: string): void {
    const last = shown.value
    if (last.id === id && last.file === file) {
      replaceText(view, text)
      return
    }
    parked.set(last.file, [view.state, view.scrollSnapshot()])
    if (last.id !== id) parked.clear()
    const [state, place] = parked.get(file) ?? [createEditorState(file, text, isOsFile.value)]
    view.setState(state)
    if (place) view.dispatch({ effects: place })
    else view.scrollDOM.scrollTo(0, 0)
    replaceText(view, text)
    shown.value = { id, file }
  }

  const mark = (set: LineMarks['set'], lines: () => MarkedLine[]): (() => void) =>
    effect(() => view.dispatch({ effects: set(view.state.doc, lines()) }))

  const stops = [
    effect(() => {
      const next = [programId.value, openName.value ?? '', openText.value] as const
      untracked(() => show(...next))
    }),
    mark(linesWithCode.set, () =>
      withCode.value.map((at) => ({ line: at.line, class: tintOf(at) })),
    ),
    mark(hoveredLine.set, () => linkedWith(hovered.value)),
    mark(linkedLine.set, () => [...ifShown(linked.value), ...linkedWith(linked.value)]),
    mark(nextLine.set, () => ifShown(stoppedAt.value?.source)),
    mark(
      setBreakpointLines,
      () => shown.value && breakpoints.value.split(',').map((line) => ({ line: Number(line) })),
    ),
    effect(() => {
      const { file } = shown.value
      const own = problems.value.filter((problem) => problem.file === file)
      view.dispatch(
        setDiagnostics(
          view.state,
          own.map((problem) => underline(problem, view.state.doc)),
        ),
      )
    }),
    effect(() => {
      const line = ifShown(revealed.value).at(0)?.line
      if (line === undefined) return
      revealed.value = undefined
      // After CodeMirror has measured a file that it has only now been given.
      requestAnimationFrame(() => scrollToLine(view, line))
    }),
  ]
  return () => {
    for (const stop of stops) stop()
    view.destroy()
  }
}
