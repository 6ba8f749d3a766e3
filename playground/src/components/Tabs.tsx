import type { ComponentChildren, JSX } from 'preact'
import { useEffect, useRef } from 'preact/hooks'

interface TabsProps<Name extends string> {
  label: string
  names: readonly Name[]
  selected: Name | undefined
  onSelect(name: Name): void
  badgeOf(name: Name): ComponentChildren
}

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 }

export function Tabs<Name extends string>(props: TabsProps<Name>): JSX.Element {
  const { label, names, selected, onSelect, badgeOf } = props
  const list = useRef<HTMLDivElement>(null)

  useEffect(() => {
    const tab = list.current?.querySelector<HTMLElement>('[aria-selected=true]')
    if (!tab || !list.current) return
    const { scrollTop, clientHeight } = list.current
    const least = tab.offsetTop + tab.offsetHeight - clientHeight
    list.current.scrollTop = Math.min(Math.max(scrollTop, least), tab.offsetTop)
  }, [selected])

  function move(event: KeyboardEvent, from: number): void {
    if (!MOVES[event.key]) return
    const to = (from + MOVES[event.key] + names.length) % names.length
    onSelect(names[to])
    list.current?.querySelectorAll('button')[to].focus()
  }

  return (
    <div class="tabs" role="tablist" aria-label={label} ref={list}>
      {names.map((name, index) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === selected}
          tabIndex={name === selected ? 0 : -1}
          onClick={() => onSelect(name)}
          onKeyDown={(event) => move(event, index)}
        >
          {name}
          {badgeOf(name)}
        </button>
      ))}
    </div>
  )
}
