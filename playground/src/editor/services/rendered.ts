import { type ComponentChildren, render } from 'preact'

/** For CodeMirror, which takes elements. They hold no state, so nothing needs unmounting. */
export function rendered(className: string, content: ComponentChildren): HTMLElement {
  const element = document.createElement('div')
  element.className = className
  render(content, element)
  return element
}
