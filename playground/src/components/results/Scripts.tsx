import type { Mismatch, ScriptResult } from '@nandpack/scripts'
import type { JSX } from 'preact'
import { areVerdictsStale, runOnly, verdicts } from '../../state/analysis.ts'
import { chipFile } from '../../state/chips.ts'
import { Icon } from '../Icon.tsx'
import { Message } from '../Message.tsx'
import { Select } from '../Select.tsx'
import { SourceLink } from '../SourceLink.tsx'

const ICONS = { passed: 'passed', failed: 'close', error: 'close', skipped: 'skipped' } as const
const MOST_LINES = 12

function Differences({ file, line, cells, expected, actual }: Mismatch): JSX.Element {
  const rows = cells.length > 0 ? cells : [{ column: 'Line', expected, actual }]
  return (
    <table class="table">
      <thead>
        <tr>
          <th>
            <SourceLink at={{ file, line }} />
          </th>
          <th>Expected</th>
          <th>Actual</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.column}>
            <th>{row.column}</th>
            <td>{row.expected ?? 'nothing'}</td>
            <td class="is-bad">{row.actual ?? 'nothing'}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function Verdict({
  title,
  status,
  message,
  notes,
  mismatch,
  fault,
  output,
  echoes,
  diagnostics,
}: ScriptResult): JSX.Element {
  const lines = output.trimEnd().split('\n')
  const shown = lines.length > MOST_LINES ? [lines[0], '…', ...lines.slice(-MOST_LINES)] : lines
  return (
    <li class={`verdict is-${status}`}>
      <h3>
        <Icon name={ICONS[status]} />
        {title} <span>{status}</span>
      </h3>
      {status !== 'passed' && (
        <p>
          <Message text={message} /> {fault?.source && <SourceLink at={fault.source} />}
        </p>
      )}
      {mismatch ? <Differences {...mismatch} /> : output && <pre>{shown.join('\n')}</pre>}
      {[
        ...diagnostics.slice(0, 1).flatMap(({ remedy }) => remedy ?? []),
        ...notes,
        ...echoes.slice(-1),
      ].map((note) => (
        <p key={note} class="hint">
          <Message text={note} />
        </p>
      ))}
    </li>
  )
}

function RunChoice(): JSX.Element {
  return (
    <li>
      <Select<typeof runOnly.value>
        label="What the scripts run"
        value={runOnly.value}
        choices={[
          [undefined, 'Run the sources and the prebuilt files'],
          ['fromSources', 'Run only the sources'],
          ['prebuilt', 'Run only the prebuilt files'],
        ]}
        onChange={(value) => {
          runOnly.value = value
        }}
      />
    </li>
  )
}

export function Scripts(): JSX.Element {
  if (!verdicts.value) return <p class="empty">Running the scripts…</p>
  if (verdicts.value.length === 0) {
    return (
      <p class="empty">Add a .tst script and its .cmp file, and they are run on every change.</p>
    )
  }
  const hasChoice =
    runOnly.value || verdicts.value.some(({ title, script, chip }) => title !== script && !chip)
  // A folder has many chips, and the one that is open comes first.
  const isOpen = ({ chip }: ScriptResult): number => Number(!!chip && chip === chipFile.value)
  const ordered = verdicts.value.toSorted((a, b) => isOpen(b) - isOpen(a))
  return (
    <ul class="scroller" aria-busy={areVerdictsStale.value}>
      {hasChoice && <RunChoice />}
      {ordered.map((verdict) => (
        <Verdict key={verdict.title} {...verdict} />
      ))}
    </ul>
  )
}
