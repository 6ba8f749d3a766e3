import { grouped } from '@nandpack/core'
import type { JSX } from 'preact'
import { answered, buildRequest, loaded } from '../../state/build.ts'
import { liveSwap, measuredRate, view } from '../../state/machine.ts'
import { inEditor } from '../../state/moved-lines.ts'
import type { MachineView } from '../../worker/machine-view.ts'
import type { Status } from '../../worker/stop.ts'
import { Message } from '../Message.tsx'
import { hertz } from '../numbers.ts'
import { SourceLink } from '../SourceLink.tsx'

const TITLES: Record<Status, string> = {
  running: 'Running',
  paused: 'Paused',
  breakpoint: 'At a breakpoint',
  halted: 'Halted',
  fault: 'Fault',
}

function describeReload({ reload }: MachineView): string | undefined {
  if (reload?.kind === 'swapped' && reload.recovered) {
    return 'The last change was swapped in live, on the state from before the change that faulted.'
  }
  if (reload?.kind === 'swapped') return 'The last change was swapped in live.'
  if (reload?.reason) return `Restarted: ${reload.reason}`
  const mode = loaded.value?.program.options.optimize
  if (!liveSwap.value || (mode !== 'speed' && mode !== 'size')) return undefined
  return `No live swap in \`${mode}\`, where any edit may lay out every frame anew. Choose \`standard\` for it.`
}

export function StatusLine(): JSX.Element {
  const building = buildRequest.value !== answered.value && <span class="building">Building…</span>
  if (!view.value) return <div class="status-line">No program {building}</div>
  const {
    status,
    message = describeReload(view.value),
    note,
    cycles,
    registers,
    location,
    frames,
  } = view.value
  return (
    <div class={`status-line is-${status}`}>
      <output class="state" aria-label="State">
        <i class="dot" />
        {TITLES[status]}
      </output>
      <span class="figure" data-figure="cycles">
        {grouped(cycles)} cycles
      </span>
      {location.source &&
        frames.length === 0 &&
        (status === 'breakpoint' || status === 'fault') && (
          <SourceLink at={inEditor(location.source)} />
        )}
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
