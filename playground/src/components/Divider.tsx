import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from 'preact'
import { changeSettings, setting } from '../state/settings.ts'

const SIZES = {
  machineWidth: { label: 'Width of the machine', least: 25, most: 65 },
  assemblyWidth: { label: 'Width of the assembly', least: 20, most: 70 },
  resultsHeight: { label: 'Height of the results', least: 10, most: 75 },
}
const STEP = 2
const KEYS: Record<string, number> = {
  ArrowLeft: STEP,
  ArrowUp: STEP,
  ArrowRight: -STEP,
  ArrowDown: -STEP,
}

type Size = keyof typeof SIZES

const sizes = Object.keys(SIZES).map((name) => [name, setting(name as Size)] as const)

/** The sizes that the user has chosen, for the style sheet. */
export const paneSizes = (): Record<string, string> =>
  Object.fromEntries(
    sizes.flatMap(([name, { value }]) => (value ? [[`--${name}`, `${value}%`]] : [])),
  )

/** The edge of a pane, which is dragged or moved with the arrow keys. A double click puts it back. */
export function Divider({ of }: { of: Size }): JSX.Element {
  const { label, least, most } = SIZES[of]
  const isUpright = of !== 'resultsHeight'

  /** The part of the divider's container that lies after this point, as a percentage. */
  function partAfter(divider: HTMLElement, { x, y }: { x: number; y: number }): number {
    const { right, bottom, width, height } = (
      divider.parentElement as HTMLElement
    ).getBoundingClientRect()
    return 100 * (isUpright ? (right - x) / width : (bottom - y) / height)
  }

  function resize(percent: number): void {
    changeSettings({ [of]: Math.min(Math.max(percent, least), most) })
  }

  function drag(event: TargetedPointerEvent<HTMLElement>): void {
    const divider = event.currentTarget
    if (divider.hasPointerCapture(event.pointerId)) resize(partAfter(divider, event))
  }

  function press(event: TargetedKeyboardEvent<HTMLElement>): void {
    if (!KEYS[event.key]) return
    event.preventDefault()
    const { x, y, width, height } = event.currentTarget.getBoundingClientRect()
    resize(
      partAfter(event.currentTarget, { x: x + width / 2, y: y + height / 2 }) + KEYS[event.key],
    )
  }

  return (
    <hr
      class={`divider of-${of}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={isUpright ? 'vertical' : 'horizontal'}
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={Math.round(sizes.find(([name]) => name === of)?.[1].value ?? 37)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={drag}
      onKeyDown={press}
      onDblClick={() => changeSettings({ [of]: undefined })}
    />
  )
}
