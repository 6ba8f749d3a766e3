import type { Mode } from '@nandpack/core'
import type { JSX } from 'preact'
import { MODES, modeFigures } from '../../state/analysis.ts'
import { chooseOption, options } from '../../state/options.ts'
import type { ModeFigures } from '../../worker/analyst.ts'
import { brief } from '../numbers.ts'

const PURPOSES: Record<Mode, string> = {
  none: 'Command by command, as in the book',
  standard: "Tuned code that keeps the book's frames",
  speed: 'The whole program optimized for cycles',
  size: 'The whole program optimized for words',
}

function Figures({ words, fits, cycles }: ModeFigures): JSX.Element {
  return (
    <>
      <span class={fits ? '' : 'is-bad'} title={fits ? undefined : 'Too large for the real ROM'}>
        {brief(words)} words
      </span>
      {cycles !== undefined && <span>{brief(cycles)} cycles</span>}
    </>
  )
}

export function ModeSwitch(): JSX.Element {
  const chosen = options.value.optimize ?? 'standard'
  return (
    <fieldset class="mode-switch" aria-label="Optimization">
      {MODES.map((mode) => {
        const figures = modeFigures.value[mode]
        return (
          <label key={mode} title={PURPOSES[mode]}>
            <input
              type="radio"
              name="mode"
              checked={mode === chosen}
              onChange={() => chooseOption('optimize', mode)}
            />
            <b>{mode}</b>
            <small>{figures ? <Figures {...figures} /> : '…'}</small>
          </label>
        )
      })}
    </fieldset>
  )
}
