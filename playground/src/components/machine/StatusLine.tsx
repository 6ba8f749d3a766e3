import { grouped } from '@nandpack/core'
import type { JSX } from 'preact'
import { answered, buildRequest, loaded } from '../../state/build.ts'
import { measuredRate, view } from '../../state/machine.ts'
import type { Status } from '../../worker/stop.ts'
import { Message } from '../Message.tsx'
import { hertz } from '../numbers.ts'

const TITLES: Record<Status, string> = {
  running: 'Running',
  paused: 'Paused',
  breakpoint: 'At a breakpoint',
  halted: 'Halted',
  fault: 'Fault',
}

function lastReload(): string | undefined {
  const reload = loaded.value?.reload
  if (reload?.kind === 'swapped' && reload.recovered) {
    return 'The last change was swapped in live, on the state from before the change that faulted.'
  }
  if (reload?.kind === 'swapped') return 'The last change was swapped in live.'
  return reload?.reason && `Restarted: ${reload.reason}`
}

export function StatusLine(): JSX.Element {
  const building = buildRequest.value !== answered.value && <span class="building">Building…</span>
  if (!view.value) return <div class="status-line">No program {building}</div>
  const { status, message = lastReload(), note, cycles, registers } = view.value
  return (
    <div class={`status-line is-${status}`}>
      <output class="state" aria-label="State">
        <i class="dot" />
        {TITLES[status]}
      </output>
      <span class="figure" data-figure="cycles">
        {grouped(cycles)} cycles
      </span>
      {building}
      {measuredRate.value !== undefined && (
        <span class="figure" data-figure="rate">
          {hertz(measuredRate.value)}
        </span>
      )}
      {status !== 'running' && (
        <dl class="registers">
          {(['pc', 'a', 'd'] as const).map((name) => (
            <div key={name}>
              <dt>{name.toUpperCase()}</dt>
              <dd>{registers[name]}</dd>
            </div>
          ))}
        </dl>
      )}
      {message && (
        <p role="status">
          <Message text={message} />
        </p>
      )}
      {note && <p role="status">{note}</p>}
    </div>
  )
}
