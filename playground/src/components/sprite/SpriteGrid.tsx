import { useSignal } from '@preact/signals'
import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { beginChange, INKS, paint, sprite } from '../../state/sprite.ts'

type Point = [x: number, y: number]

const COLOURS = { [INKS.Black]: 0xff000000, [INKS.White]: 0xffffffff }
const MOVES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
}
/** With more pixels to a side, lines between them would hide them. */
const MOST_RULED = 64

/** The sprite, enlarged, to draw on with a pointer or the keyboard. */
export function SpriteGrid({ pen }: { pen: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null)
  const stroke = useRef<{ ink: string; last: Point }>(undefined)
  const cursor = useSignal<Point>([0, 0])
  const rows = sprite.value
  const [width, height] = [rows[0].length, rows.length]
  const [x, y] = [Math.min(cursor.value[0], width - 1), Math.min(cursor.value[1], height - 1)]

  useLayoutEffect(() => {
    const image = new ImageData(width, height)
    new Uint32Array(image.data.buffer).set(Array.from(rows.join(''), (ink) => COLOURS[ink] ?? 0))
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0)
  }, [rows])

  /** The pen takes back a pixel of its own colour. */
  function inkFor([x, y]: Point): string {
    if (sprite.value[y]?.[x] !== pen) return pen
    return pen === INKS.White ? INKS.Black : INKS.White
  }

  function pointOf(event: TargetedPointerEvent<HTMLElement>): Point {
    const box = event.currentTarget.getBoundingClientRect()
    return [
      Math.floor(((event.x - box.x) * width) / box.width),
      Math.floor(((event.y - box.y) * height) / box.height),
    ]
  }

  function press(event: TargetedPointerEvent<HTMLElement>): void {
    if (event.button !== 0) return
    event.currentTarget.setPointerCapture(event.pointerId)
    beginChange()
    stroke.current = { ink: inkFor(pointOf(event)), last: pointOf(event) }
    drag(event)
  }

  /** A quick pointer skips pixels, so it draws a line from the last. */
  function drag(event: TargetedPointerEvent<HTMLElement>): void {
    if (!stroke.current) return
    const { ink, last } = stroke.current
    const next = pointOf(event)
    const steps = Math.max(Math.abs(next[0] - last[0]), Math.abs(next[1] - last[1]), 1)
    for (let step = 1; step <= steps; step++) {
      const [x, y] = last.map((from, axis) =>
        Math.round(from + ((next[axis] - from) * step) / steps),
      )
      paint(x, y, ink)
    }
    stroke.current.last = next
  }

  function release(): void {
    stroke.current = undefined
  }

  function type(event: TargetedKeyboardEvent<HTMLElement>): void {
    const move = MOVES[event.key]
    if (move) cursor.value = [Math.max(x + move[0], 0), Math.max(y + move[1], 0)]
    else if (event.key === ' ') {
      beginChange()
      paint(x, y, inkFor([x, y]))
    } else return
    event.preventDefault()
  }

  return (
    <div
      class={Math.max(width, height) > MOST_RULED ? 'sprite-grid' : 'sprite-grid is-ruled'}
      style={`--columns: ${width}; --rows: ${height}; --x: ${x}; --y: ${y}`}
    >
      <canvas
        ref={canvas}
        width={width}
        height={height}
        tabIndex={0}
        aria-label="Pixels. The arrow keys move, and Space draws."
        onPointerDown={press}
        onPointerMove={drag}
        onLostPointerCapture={release}
        onKeyDown={type}
      />
    </div>
  )
}
