import { originAt } from '@nandpack/core'
import type { JSX } from 'preact'
import { loaded } from '../../state/build.ts'
import { inEditor } from '../../state/moved-lines.ts'
import { goTo } from '../../state/selection.ts'
import { VirtualList } from '../VirtualList.tsx'

export interface Bar {
  name: string
  /** Set where the name is not a function's, and so leads nowhere. */
  isPlain?: boolean
  /** As parts of the whole width. `outer` is drawn faintly behind. */
  length: number
  outer?: number
  figures: string[]
}

function goToFunction(name: string): void {
  const program = loaded.value?.program
  const address = program?.functions.find((info) => info.name === name)?.address
  const origin = program && address !== undefined ? originAt(program, address) : undefined
  if (origin) goTo(inEditor(origin))
}

export function BarChart({
  label,
  columns,
  bars,
}: {
  label: string
  columns: string[]
  bars: Bar[]
}): JSX.Element {
  function renderRow(index: number): JSX.Element {
    const { name, isPlain, length, outer = 0, figures } = bars[index]
    return (
      <div key={index} class="bar-row">
        {isPlain ? (
          <span class="name hint">{name}</span>
        ) : (
          <button type="button" class="name" title={name} onClick={() => goToFunction(name)}>
            {name}
          </button>
        )}
        <span class="bar">
          <i class="outer" style={{ width: `${100 * outer}%` }} />
          <i style={{ width: `${100 * length}%` }} />
        </span>
        {figures.map((figure, column) => (
          <span key={columns[column]} class="figure">
            {figure}
          </span>
        ))}
      </div>
    )
  }
  return (
    <>
      <div class="bar-row heading">
        <span class="name">Function</span>
        <span class="bar" />
        {columns.map((column) => (
          <span key={column} class="figure">
            {column}
          </span>
        ))}
      </div>
      <VirtualList label={label} count={bars.length} renderRow={renderRow} />
    </>
  )
}
