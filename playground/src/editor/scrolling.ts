import type { EditorView } from '@codemirror/view'
import { offsetOf } from './underlines.ts'

const waiting = new WeakMap<EditorView, IntersectionObserver>()

/** CodeMirror's own scrolling would also move a narrow page, away from the step buttons. */
export function scrollToLine(view: EditorView, line: number): void {
  function scroll(): void {
    const { top, bottom } = view.lineBlockAt(offsetOf(view.state.doc, line, 1))
    const { scrollTop, clientHeight } = view.scrollDOM
    if (top < scrollTop || bottom > scrollTop + clientHeight)
      view.scrollDOM.scrollTop = top - clientHeight / 3
  }

  // CodeMirror measures its lines only when they are in sight, and until then it guesses.
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return
    observer.disconnect()
    view.requestMeasure({ read: () => requestAnimationFrame(scroll) })
  })
  waiting.get(view)?.disconnect()
  waiting.set(view, observer)
  observer.observe(view.contentDOM)
}

/** For a link. The focus goes there too, but not on a touch screen, where it brings up a keyboard. */
export function jumpToLine(view: EditorView, line: number): void {
  view.dom.closest('.pane')?.scrollIntoView({ block: 'nearest' })
  view.dispatch({ selection: { anchor: offsetOf(view.state.doc, line, 1) } })
  if (!matchMedia('(pointer: coarse)').matches) view.focus()
  scrollToLine(view, line)
}
