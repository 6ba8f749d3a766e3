import type { Frame, SavedFrame, Variable } from '@nandpack/harness'
import type { JSX } from 'preact'
import { inEditor } from '../../state/moved-lines.ts'
import { SourceLink } from '../SourceLink.tsx'

const MOST_CELLS = 64

function savedCells({ address, returnAddress, lcl, arg, that, ...saved }: SavedFrame): Variable[] {
  const values = { return: returnAddress, LCL: lcl, ARG: arg, THIS: saved.this, THAT: that }
  return Object.entries(values).map(([name, value], index) => ({
    name,
    value,
    address: address + index,
  }))
}

interface BandProps {
  title: string
  cells: Variable[]
  onOpen?(name: string): void
}

function Band({ title, cells, onOpen }: BandProps): JSX.Element | null {
  if (cells.length === 0) return null
  return (
    <div class="band" data-band={title}>
      <h4>
        {title} <span>@{cells[0].address}</span>
      </h4>
      <dl>
        {cells.slice(0, MOST_CELLS).map(({ name, address, value, className }) => (
          <div key={name} title={`${name} is RAM[${address}]`}>
            <dt>
              {className && onOpen ? (
                <button
                  type="button"
                  class="opens"
                  aria-label={`Open ${name}`}
                  onClick={() => onOpen(name)}
                >
                  {name}
                </button>
              ) : (
                name
              )}
            </dt>
            <dd>{value}</dd>
          </div>
        ))}
        {cells.length > MOST_CELLS && <div class="hint">and {cells.length - MOST_CELLS} more</div>}
      </dl>
    </div>
  )
}

interface FrameCardProps {
  frame: Frame
  isOpen: boolean
  /** Asks to see what a variable of the frame points to. */
  onOpen(name: string): void
}

/** One activation record, with its words in the order in which they lie in RAM. */
export function FrameCard({ frame, isOpen, onOpen }: FrameCardProps): JSX.Element {
  return (
    <li class="frame">
      <header>
        <h3>{frame.function}</h3>
        {frame.source && <SourceLink at={inEditor(frame.source)} />}
      </header>
      {isOpen && (
        <div class="bands">
          <Band title="arguments" cells={frame.arguments} onOpen={onOpen} />
          <Band title="saved" cells={frame.saved ? savedCells(frame.saved) : []} />
          <Band title="locals" cells={frame.locals} onOpen={onOpen} />
          <Band title="stack" cells={frame.stack} />
          <Band title="fields" cells={frame.fields} onOpen={onOpen} />
        </div>
      )}
    </li>
  )
}
