import type { JSX } from 'preact'
import { adjust, machine, view } from '../../state/machine.ts'
import { IconButton } from '../Icon.tsx'

/** The cells that the user has set between runs, and that each run now starts with. */
export function Inputs(): JSX.Element | null {
  const inputs = view.value?.inputs ?? []
  if (inputs.length === 0) return null
  return (
    <ul class="chips inputs" aria-label="Set at each start">
      <li class="hint">Each run starts with</li>
      {inputs.map(([address, value]) => (
        <li key={address}>
          RAM[{address}] = {value}
          <IconButton
            icon="close"
            label={`Stop setting RAM[${address}]`}
            onClick={() => adjust(machine.forgetInput(address))}
          />
        </li>
      ))}
    </ul>
  )
}
