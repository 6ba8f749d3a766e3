import type { ComponentChild, JSX, TargetedKeyboardEvent } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'

/** As `--row` in the style sheets. */
const ROW_HEIGHT = 20
const OVERSCAN = 8

interface VirtualListProps {
  label: string
  count: number
  renderRow(index: number): ComponentChild
  /** Each new object scrolls its row into view. */
  target?: { row: number; toTop?: boolean }
}

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
}

/** Tab stops at the list, and the arrow keys go from there among the buttons of its rows. */
function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const { currentTarget: list, target, key } = event
  if (!MOVES[key] || target instanceof HTMLInputElement) return
  const [down, right] = MOVES[key]
  const rows = [...(list.firstElementChild?.children ?? [])]
  // From the end, since a row may lack its first button.
  const buttonsOf = (row?: Element): HTMLElement[] =>
    [...(row?.querySelectorAll('button') ?? [])].reverse()
  const at = rows.findIndex((row) => row.contains(target as Node))
  const { top } = list.getBoundingClientRect()
  const row = at < 0 ? rows.find((one) => one.getBoundingClientRect().top >= top) : rows[at + down]
  const buttons = buttonsOf(row)
  const column =
    at < 0 ? buttons.length : buttonsOf(rows[at]).indexOf(target as HTMLElement) - right
  const next = buttons[Math.min(column, buttons.length - 1)]
  if (!next) return
  event.preventDefault()
  next.focus({ preventScroll: true })
  next.scrollIntoView({ block: 'nearest' })
}

/** A list of any length, of which only the rows in sight are drawn. */
export function VirtualList({ label, count, renderRow, target }: VirtualListProps): JSX.Element {
  const scroller = useRef<HTMLElement>(null)
  const [topRow, setTopRow] = useState(0)
  const [rowsInSight, setRowsInSight] = useState(0)
  const followScroll = (): void =>
    setTopRow(Math.floor((scroller.current?.scrollTop ?? 0) / ROW_HEIGHT))

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setRowsInSight(Math.ceil(contentRect.height / ROW_HEIGHT)),
    )
    observer.observe(scroller.current as HTMLElement)
    return () => observer.disconnect()
  }, [])

  useLayoutEffect(() => {
    const element = scroller.current
    if (!target || !element) return
    const top = target.row * ROW_HEIGHT
    const { scrollTop, clientHeight } = element
    if (target.toTop) element.scrollTop = top
    else if (top < scrollTop || top + 2 * ROW_HEIGHT > scrollTop + clientHeight) {
      element.scrollTop = top - Math.round(clientHeight / 3 / ROW_HEIGHT) * ROW_HEIGHT
    }
    followScroll()
  }, [target])

  const first = Math.max(0, Math.min(topRow, count - rowsInSight) - OVERSCAN)
  const length = Math.min(count - first, rowsInSight + 2 * OVERSCAN)
  return (
    <section
      class="virtual-list"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled by keyboard too
      tabIndex={0}
      ref={scroller}
      onKeyDown={moveFocus}
      onScroll={followScroll}
    >
      <div style={{ height: `${count * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
        {Array.from({ length }, (_, offset) => renderRow(first + offset))}
      </div>
    </section>
  )
}
