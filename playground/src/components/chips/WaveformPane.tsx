import type { ScriptResult } from '@nandpack/scripts'
import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { areVerdictsStale, verdicts } from '../../state/analysis.ts'
import { chipFile } from '../../state/chips.ts'
import { openName } from '../../state/open-file.ts'
import { Select } from '../Select.tsx'

type Waveform = NonNullable<ScriptResult['waveform']>
type Signal = Waveform['signals'][number]

const ROW = 24
const [HIGH, LOW] = [4, ROW - 4]
/** The width of a moment that has room for `-32768`, and of one with only small values. */
const [WIDE, NARROW] = [52, 34]

/** Stretches of one value: where each starts, and where the next does. */
function stretchesOf(values: number[]): [start: number, end: number][] {
  const starts = [...values.keys()].filter((at) => values[at] !== values[at - 1])
  return starts.map((start, index) => [start, starts[index + 1] ?? values.length])
}

function Trace({ signal: { width, values }, step }: { signal: Signal; step: number }): JSX.Element {
  const stretches = stretchesOf(values)
  if (width === 1) {
    const levelAt = (at: number): number => (values[at] ? HIGH : LOW)
    const path = stretches.map(([start, end]) => `V${levelAt(start)}H${end * step}`)
    return <path d={`M0 ${levelAt(0)}${path.join('')}`} />
  }
  const outline = stretches.map(([start, end]) => {
    const [left, right] = [start * step, end * step]
    return `M${left} ${ROW / 2}L${left + 3} ${HIGH}H${right - 3}L${right} ${ROW / 2}L${right - 3} ${LOW}H${left + 3}Z`
  })
  return (
    <>
      <path d={outline.join('')} />
      {stretches.map(([start]) => (
        <text key={start} x={start * step + 4} y={ROW - 8}>
          {values[start]}
        </text>
      ))}
    </>
  )
}

function Chart({ waveform, mismatch }: ScriptResult & { waveform: Waveform }): JSX.Element {
  const { moments, signals } = waveform
  const step = signals.some(({ width }) => width > 8) ? WIDE : NARROW
  const wrong = mismatch ? moments.findIndex(({ row }) => row === mismatch.line) : -1
  const wrongPins = mismatch?.cells.map(({ column }) => column) ?? []
  const isClocked = moments.some(({ time }) => time !== '0')
  const height = (signals.length + 1) * ROW
  const scroller = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    if (wrong >= 0) scroller.current?.scrollTo({ left: Math.max(0, wrong - 3) * step })
  }, [wrong, step])
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="waveform" ref={scroller} tabIndex={0} aria-busy={areVerdictsStale.value}>
      <ul>
        <li class="hint">{isClocked ? 'time' : 'step'}</li>
        {signals.map(({ name, kind }) => (
          <li key={name} title={name} class={wrongPins.includes(name) ? 'is-bad' : `is-${kind}`}>
            {name}
          </li>
        ))}
      </ul>
      <svg
        width={moments.length * step}
        height={height}
        role="img"
        aria-label="The pins at each step"
      >
        {wrong >= 0 && <rect class="wrong" x={wrong * step} width={step} height={height} />}
        {moments.map(({ time }, at) => (
          <text key={at} class="time" x={at * step + 4} y={ROW - 8}>
            {isClocked ? time : at + 1}
          </text>
        ))}
        {signals.map((signal, index) => (
          <g
            key={signal.name}
            class={`is-${signal.kind}`}
            transform={`translate(0 ${(index + 1) * ROW})`}
          >
            <Trace signal={signal} step={step} />
          </g>
        ))}
      </svg>
    </div>
  )
}

export function WaveformPane(): JSX.Element {
  const chosen = useSignal<string | undefined>(undefined)
  const runs = (verdicts.value ?? []).filter(
    ({ chip, waveform }) => chip === chipFile.value && waveform?.moments.length,
  )
  const named = (name?: string): ScriptResult | undefined =>
    runs.find(({ script }) => script === name)
  const run =
    named(chosen.value) ?? named(openName.value) ?? runs.find(({ passed }) => !passed) ?? runs.at(0)
  return (
    <section class="pane waveform-pane" aria-label="Waveform">
      <header>
        <h2>Waveform</h2>
        {run?.waveform?.isCut && <span class="hint">The last steps of</span>}
        {run && (
          <Select
            label="Script"
            value={run.script}
            choices={runs.map(({ script }) => [script, script])}
            onChange={(script) => {
              chosen.value = script
            }}
          />
        )}
      </header>
      {run?.waveform ? (
        <Chart {...run} waveform={run.waveform} />
      ) : (
        <p class="empty">The run of the chip's script is drawn here.</p>
      )}
    </section>
  )
}
