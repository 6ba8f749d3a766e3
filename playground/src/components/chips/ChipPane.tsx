import type { Pin, RunningChip } from '@nandpack/hdl'
import type { JSX } from 'preact'
import { advanceClock, bench, chipFile, hasChipErrors, resetChip } from '../../state/chips.ts'
import { IconButton } from '../Icon.tsx'
import { PinRow } from './PinRow.tsx'

function groupsOf(chip: RunningChip): [title: string, pins: Pin[]][] {
  const state = chip.variableNames
    .filter((name) => name.endsWith('[]'))
    .map((name) => ({ name, width: chip.variable(name)?.width ?? 1 }))
  const { inputs, outputs } = chip.chip
  const groups = { Inputs: inputs, Outputs: outputs, 'Internal pins': chip.wires, State: state }
  return Object.entries(groups).filter(([, pins]) => pins.length > 0)
}

export function ChipPane(): JSX.Element {
  const chip = bench.value?.chip
  const hasErrors = hasChipErrors.value && chipFile.value !== undefined
  return (
    <section class="pane chip-pane" aria-label="Chip">
      <header>
        <h2>{chip?.chip.name ?? 'Chip'}</h2>
        {chip?.isClocked && (
          <>
            <output aria-label="Time">Time {chip.time}</output>
            <button type="button" class="primary" onClick={advanceClock}>
              {chip.isAfterTick ? 'Tock' : 'Tick'}
            </button>
          </>
        )}
        <IconButton icon="reset" label="Reset the chip" disabled={!chip} onClick={resetChip} />
      </header>
      <div class="scroller">
        {hasErrors && (
          <p class="is-bad" role="status">
            The chip has errors.{chip && ' These are the pins of its last good version.'}
          </p>
        )}
        {!chip && !hasErrors && <p class="empty">Open a .hdl file to try its pins.</p>}
        {chip &&
          groupsOf(chip).map(([title, pins]) => (
            <section key={title} aria-label={title}>
              <h3>{title}</h3>
              <ul>
                {pins.map((pin) => (
                  <PinRow
                    key={pin.name}
                    pin={pin}
                    value={chip.get(pin.name)}
                    isInput={title === 'Inputs'}
                  />
                ))}
              </ul>
            </section>
          ))}
      </div>
    </section>
  )
}
